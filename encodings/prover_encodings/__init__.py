"""CNF encodings that say why each of their clauses holds.

Literals and adjacency go in; clauses and reasons come out. Nothing here knows about problems,
solvers or files. `docs/encodings.md` explains each encoding, and `docs/certificate.md` the reasons.
"""
