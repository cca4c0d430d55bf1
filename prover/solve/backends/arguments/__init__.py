"""The arguments that clause learning is exponentially bad at: counting, parity, and bounds on an optimum.

Each works on the problem's linear `inequalities`, and ends in a few clauses with `sum` reasons. Floating point only
ever suggests multipliers, which are tested exactly before they are used. `plan` says when each is tried.
"""

LARGE_OBJECTIVE = 60
"""With so many terms, these come before clause learning, whose first slice would cost more than they do."""
