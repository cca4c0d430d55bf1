"""From a Problem to clauses with reasons. Start at `pipeline`; the encodings themselves are in `prover_encodings`."""
