"""The arguments that clause learning is exponentially bad at: counting, parity, and bounds on an optimum.

Each works on the problem's linear `inequalities`, and ends in a few clauses with `sum` reasons. Floating point only
ever suggests multipliers, which are tested exactly before they are used. `plan` has the order in which they are tried.
"""
