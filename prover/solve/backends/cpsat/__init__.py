"""OR-Tools' CP-SAT, as a rival and a second opinion. It finds witnesses, but it can certify no "impossible"."""

from .rounds import minimise, solve

__all__ = ["minimise", "solve"]
