"""`python -m prover` is the same as `prover`."""

from .cli import main

if __name__ == "__main__":
    main()
