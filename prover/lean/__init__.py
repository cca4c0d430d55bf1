"""A problem's answer as a theorem, in one Lean 4 file that Lean's kernel checks with no trust in prover."""

from .theorem import to_lean

__all__ = ["to_lean"]
