"""The formats of the solver competitions: DIMACS CNF, WCNF and OPB."""
