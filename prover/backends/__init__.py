"""The solvers, behind one interface. Each is imported only when it is used: ortools alone takes a second."""

from collections.abc import Callable
from importlib import import_module

from ..options import Options
from .interface import Search, Task


def load(options: Options) -> Callable[[Task], Search]:
    name = "outside" if options.solver else {"cadical": "cdcl", "glucose": "cdcl"}.get(options.backend, options.backend)
    solve: Callable[[Task], Search] = import_module(f"{__name__}.{name}").solve
    return solve
