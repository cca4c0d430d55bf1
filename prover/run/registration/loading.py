"""Running a plugin's module, which then registers what it has. That is done only if the user names or chooses it."""

import hashlib
import os
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ...errors import InputError
from .blame import blaming

FILE_MODULE_PREFIX = "prover_plugin_"
FILES: dict[str, bytes] = {}
"""The content of each file that has been run, by its full path. Other processes run this, even if the file changes."""


def load(named: str) -> None:
    """Run a file, or import a module, unless that has been done."""
    is_module = all(word.isidentifier() for word in named.split(".")) and not named.endswith(".py")
    if is_module:
        _import(named)
        return
    try:
        content = Path(named).read_bytes()
    except (OSError, ValueError) as error:  # a ValueError is a null character
        raise InputError(f"cannot read the plugin {named}: {getattr(error, 'strerror', error)}") from None
    with blaming(f"the plugin {named}"):
        run_file(os.path.realpath(named), content)


def _import(name: str) -> None:
    with blaming(f"the plugin {name}"):
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise
            raise InputError("there is no such module; the name of a file ends in .py") from None


def run_file(path: str, content: bytes) -> None:
    """Its module's name is the same in every process, and hides no other module. It can import its neighbours."""
    if path in FILES:
        return
    name = FILE_MODULE_PREFIX + hashlib.sha256(os.fsencode(path)).hexdigest()[:12]
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    if os.path.dirname(path) not in sys.path:
        sys.path.append(os.path.dirname(path))
    FILES[path] = content
    exec(compile(content, path, "exec", dont_inherit=True), vars(module))
