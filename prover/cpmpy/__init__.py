"""prover as a solver for CPMpy. It needs the extra `cpmpy`, and `docs/cpmpy.md` describes it."""

try:
    import cpmpy  # noqa: F401
except ImportError:
    raise ImportError('this needs CPMpy; in the folder of prover, run pip install ".[cpmpy]"') from None

from .solver import CPM_prover

__all__ = ["CPM_prover"]
