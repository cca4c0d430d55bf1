"""The solvers, behind one interface. Each is imported only when it is used: ortools alone takes a second."""

import warnings
from collections.abc import Callable
from importlib import import_module

from ..options import Options
from ..system.cluster import require_dask
from .interface import Search, Task


def load(options: Options) -> Callable[[Task], Search]:
    name = "outside" if options.solver else options.backend
    if name in ("cadical", "glucose"):
        name = "cubes" if options.distributed else "cdcl"
    elif options.cluster or (options.distributed and name != "cpsat"):
        (options.warn or warnings.warn)("only cadical and glucose split one problem over a cluster, so none is used")
    if name == "cubes":
        require_dask()
    solve: Callable[[Task], Search] = import_module(f"{__name__}.{name}").solve
    return solve
