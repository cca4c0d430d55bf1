"""The command line: arguments and printing, nothing else."""

from .main import main

__all__ = ["main"]
