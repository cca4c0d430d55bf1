"""The solvers. `interface` says what each is asked and gives back, and `registry` lists them."""
