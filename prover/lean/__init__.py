"""Lean's part in prover: the verified checker, and theorems that rest on it.

`verified` builds that checker and runs it on a certificate. The rest writes a theorem, in one file that Lean checks
with no trust in prover. `theorem` gets a certificate, `statements` chooses what is said, and `source` writes the file.
That has a copy of the checker, which `proofs` runs. `evidence` and `replaying` put the certificate into its terms.
`families` does all that for a formula for every n.

A large balanced grid is instead one of the `instances` of a theorem for every size. `project` reads the Lean sources,
`cache` compiles that theorem once, and `checking` and `running` have Lean check either kind of file.
"""
