"""What the CDCL back ends share.

An `engine` is one running solver. A `loop` gives it lazy cuts until a model is a solution. The `methods` of a
search are loops and arguments, which take turns.
"""
