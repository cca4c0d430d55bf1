"""The plugins that a child process loads, if it is a fresh interpreter. A fork has them already.

Each is pickled by itself, and unpickled only if its name is chosen. So the child runs no plugin that it has no use for,
and one that cannot be sent spoils no other work.
"""

import io
import linecache
import pickle
import sys
from collections.abc import Callable, Mapping
from dataclasses import field, replace
from functools import cache, cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from ...errors import InputError
from ...frozen import frozen
from .blame import blaming
from .loading import FILE_MODULE_PREFIX, FILES, run_file
from .table import PLUGINS, Plugin, Plugins, title_of

CACHED_FUNCTION: Any = type(cache(len))

_being_loaded: list[str] = []


@frozen
class PackedPlugin:
    title: str
    stamp: bytes
    pickled: bytes = b""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The plugin files, to whose modules the pickle may refer."""
    fault: str | None = None
    """Why it could not be pickled."""

    @cached_property
    def entry(self) -> Any:
        if self.fault is not None:
            raise InputError(
                f"{self.title} cannot be sent to another process ({self.fault}); "
                "make that object inside the function, or move both to a module of their own"
            )
        _being_loaded.append(self.title)
        try:
            with blaming(self.title):
                for path, content in self.files.items():
                    run_file(path, content)
                return pickle.loads(self.pickled)
        finally:
            _being_loaded.pop()


def packed_plugins() -> Plugins:
    """All the plugins of this process, as they are now."""
    if _being_loaded:  # each process would import the module, and so start another
        raise InputError('it asks a question as it is imported; put that under if __name__ == "__main__"')
    return {key: _packed(title_of(*key), plugin) for key, plugin in PLUGINS.copy().items()}


def _packed(title: str, plugin: Plugin) -> PackedPlugin:
    if isinstance(plugin, PackedPlugin):
        return replace(plugin)  # a copy, without the entry that it may have loaded
    file = io.BytesIO()
    try:
        _Pickler(file).dump(plugin.entry)
    except Exception as error:  # an object can refuse in any way
        return PackedPlugin(title, plugin.stamp, fault=" ".join(str(error).split())[:200])
    return PackedPlugin(title, plugin.stamp, file.getvalue(), FILES.copy())


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle drops the source lines that errors quote, and cannot send a script's cached functions."""

    def reducer_override(self, thing: Any) -> Any:
        if type(thing) is CodeType and (path := thing.co_filename):
            return _with_source, (thing.replace(co_filename=""), path, linecache.getlines(path))
        if type(thing) is CACHED_FUNCTION and not _can_be_imported(thing.__module__):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if type(thing) is FunctionType and thing.__module__ in sys.modules and not _can_be_imported(thing.__module__):
            cloudpickle.register_pickle_by_value(sys.modules[thing.__module__])
        return super().reducer_override(thing)


def _can_be_imported(module: str | None) -> bool:
    """By another process. That it has been imported here says little, as it may have been run from a path."""
    if module is None or module == "__main__":
        return False
    package = module.partition(".")[0]
    return module.startswith(FILE_MODULE_PREFIX) or any(finder.find_spec(package, None) for finder in sys.meta_path)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _with_source(code: CodeType, path: str, lines: list[str]) -> CodeType:
    linecache.cache[path] = (0, None, lines, path)  # with no time, it is never compared with a file
    return code.replace(co_filename=path)
