"""Shading puzzles, read from puzz.link URLs. A URL is only decoded, never opened."""

from .catalogue import puzzle
from .url_list import url_entries

__all__ = ["puzzle", "url_entries"]
