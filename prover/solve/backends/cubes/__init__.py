"""Cube and conquer, ending in a certificate in parts.

A *cube* is a list of literals to assume. `splitting` makes cubes of the problem's own choices, and a `trial` finds out
whether that pays. The `coordinator` hands them out. Each is solved, trimmed and checked on its `worker`, and the
`ledger` keeps the parts on disk. Nothing is merged, and no process ever holds more than one part.
"""

from .coordinator import Coordinator

__all__ = ["Coordinator"]
