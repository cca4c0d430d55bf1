"""Importing NumPy under a limit on the address space, such as `ulimit -v` sets.

If its linear algebra library finds no room, that ends the process with status 1, which would pass for "rejected". So a
child process tries the import first.
"""

import os
import sys

from ..errors import Stopped


def guard_the_import_of_numpy() -> None:
    """This does nothing unless there is such a limit."""
    try:
        import resource
    except ImportError:
        return
    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit != resource.RLIM_INFINITY:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each thread reserves tens of megabytes
        sys.meta_path.insert(0, _TrialImport())


class _TrialImport:
    """It finds no module itself, and leaves that to the usual finders once the trial has gone well."""

    def __init__(self) -> None:
        self._process = os.getpid()  # the death of a fork is reported by its parent

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "numpy" and os.getpid() == self._process:
            from .child import call_in_child

            try:
                call_in_child(_import_numpy, fresh=True)
            except Stopped:
                raise MemoryError from None


def _import_numpy() -> None:
    """A fork has the lock on the import that is under way, but it is the same thread, so it may take it again."""
    import numpy  # noqa: F401
