"""Explain a board's verdict in pictures, for a reader who knows nothing of solvers.

question -> clash -> search -> building -> tree -> replay -> page
"""

from .question import explain

__all__ = ["explain"]
