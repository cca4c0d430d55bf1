"""What a user states: a Model or a Board, with its facts, sums and rules. It keeps them as they were stated."""
