"""Cube and conquer on a Dask cluster, ending in one refutation.

A *cube* is a list of literals to assume. The coordinator splits the problem on the variables that a
short run of its own used most. A worker whose cube proves hard narrows it, keeping what it has
learnt, and hands back the other halves. Finished cubes are kept on disk until their proofs are merged.
"""

from .coordinator import solve

__all__ = ["solve"]
