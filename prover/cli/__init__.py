"""The command line: arguments and printing, nothing else."""

import gc

gc.set_threshold(100_000)  # importing and building make many objects, and next to no cycles

from .main import main  # noqa: E402

__all__ = ["main"]
