"""Giving a fresh interpreter the plugins that a fork would have had.

Each travels in a parcel of its own, which is opened only if its name is chosen. So the new process runs no plugin that
it has no use for, and one that cannot travel spoils no other work.
"""

import os
import pickle
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...errors import InputError
from .table import PLUGINS, Plugin, title_of

PLUGIN_FILE = '''"""The plugins of the process that started this one. Written by prover."""

import sys

from prover.run.registration.inheritance import inherit

sys.path += [folder for folder in {path!a} if folder not in sys.path]
inherit({inheritance!a})
'''

_being_opened: list[str] = []


@dataclass(frozen=True)
class Parcel:
    title: str
    stamp: bytes
    pickled: bytes = b""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The plugin files, to whose modules the pickle may refer."""
    fault: str | None = None
    """Why it could not be pickled."""

    @cached_property
    def entry(self) -> Any:
        from .blame import blaming
        from .loading import run_file
        from .pickling import unpickled

        if self.fault is not None:
            raise InputError(
                f"{self.title} cannot be sent to another process ({self.fault}); "
                "make that object inside the function, or move both to a module of their own"
            )
        _being_opened.append(self.title)
        try:
            with blaming(self.title):
                for path, content in self.files.items():
                    run_file(path, content)
                return unpickled(self.pickled)
        finally:
            _being_opened.pop()

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels on unopened."""
        return Parcel, (self.title, self.stamp, self.pickled, self.files, self.fault)


def bequest() -> bytes:
    """All the plugins of this process as they are now, for `inherit`. It is empty if there are none."""
    if _being_opened:  # each process would import the module, and so start another
        raise InputError('it asks a question as it is imported; put that under if __name__ == "__main__"')
    parcels = {key: _packed(title_of(*key), plugin) for key, plugin in PLUGINS.copy().items()}
    return pickle.dumps(parcels) if parcels else b""


def _packed(title: str, plugin: Plugin) -> Parcel:
    from .loading import FILES
    from .pickling import pickled

    if isinstance(plugin, Parcel):
        return plugin
    try:
        return Parcel(title, plugin.stamp, pickled(plugin.entry), FILES.copy())
    except Exception as error:  # an object can refuse in any way
        return Parcel(title, plugin.stamp, fault=" ".join(str(error).split())[:200])


def inherit(inheritance: bytes) -> None:
    if inheritance:
        PLUGINS.update(pickle.loads(inheritance))


def plugin_arguments(scratch: Path) -> list[str]:
    """What to add to a `prover` command for it to have every plugin of this process. The folder must outlast it."""
    inheritance = bequest()
    if not inheritance:
        return []
    file = scratch.absolute() / "inherited_plugins.py"
    path = [os.path.abspath(folder) for folder in sys.path]
    file.write_text(PLUGIN_FILE.format(path=path, inheritance=inheritance), "ascii")
    return ["--plugin", str(file)]
