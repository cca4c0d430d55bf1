"""Running a user's own modules afresh for each problem that a script builds.

A board at the top level of an imported module would otherwise keep the rules of earlier problems. Libraries are
imported once, as usual.
"""

import importlib
import os
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import NamespaceLoader
from pathlib import Path
from types import ModuleType

NEVER_RELOADED = ("__main__", "prover", "prover_encodings")
STANDARD_LIBRARY = os.path.realpath(sysconfig.get_path("stdlib")) + os.sep
FOLDERS_OF_LIBRARIES = {"site-packages", "dist-packages"}

_one_script_at_a_time = threading.RLock()  # the modules and the path belong to the whole process


@contextmanager
def fresh_imports(folder: Path) -> Iterator[None]:
    """Within the block, the folder's files can be imported, and none of the user's modules has been imported yet.

    Afterwards, the caller has the modules that it had before.
    """
    with _one_script_at_a_time:
        callers = _take_own_modules()
        wrote_no_bytecode = sys.dont_write_bytecode
        sys.dont_write_bytecode = True  # Python would not notice an edit within the same second that keeps the size
        sys.path.insert(0, str(folder))
        importlib.invalidate_caches()
        try:
            yield
        finally:
            _take_own_modules()
            sys.modules.update(callers)
            sys.dont_write_bytecode = wrote_no_bytecode
            if str(folder) in sys.path:
                sys.path.remove(str(folder))


def _take_own_modules() -> dict[str, ModuleType]:
    """A package goes as a whole. One with a library's file or compiled code in it stays, as that cannot run twice."""
    modules = sys.modules.copy().items()
    locations = {name: _locations(module) for name, module in modules if _package(name) not in NEVER_RELOADED}
    libraries = {_package(name) for name, paths in locations.items() if not all(map(_is_own, paths))}
    own = {_package(name) for name, paths in locations.items() if paths} - libraries
    return {name: sys.modules.pop(name) for name in locations if _package(name) in own}


def _package(name: str) -> str:
    return name.partition(".")[0]


def _locations(module: object) -> list[str]:
    """Its file or, for a package that has none, its folders. A lazy module is not woken by this."""
    attributes = object.__getattribute__(module, "__dict__") if isinstance(module, ModuleType) else {}
    if isinstance(file := attributes.get("__file__"), str):
        return [file]
    is_namespace = isinstance(attributes.get("__loader__"), NamespaceLoader) and "." not in attributes["__name__"]
    return list(attributes["__path__"]) if is_namespace else []


@cache
def _is_own(location: str) -> bool:
    if _is_installed(location) or _is_installed(os.path.realpath(location)):
        return False
    return location.endswith(".py") or os.path.isdir(location)


def _is_installed(location: str) -> bool:
    return location.startswith(STANDARD_LIBRARY) or not FOLDERS_OF_LIBRARIES.isdisjoint(location.split(os.sep))
