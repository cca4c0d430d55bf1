"""Pickling a plugin, even one from a script or a notebook, which no other process can import.

cloudpickle does the work. We add file names and source lines, for errors to quote, and functions under
`functools.cache`.
"""

import io
import linecache
import marshal
import pickle
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from .loading import FILE_MODULE_PREFIX

CACHED_FUNCTION: Any = type(cache(len))
MARSHAL_VERSION = 2  # in later ones, the bytes depend on reference counts


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, list[str]] = {}

    def reducer_override(self, thing: Any) -> Any:
        if type(thing) is CodeType:
            self.sources[thing.co_filename] = linecache.getlines(thing.co_filename)
            return marshal.loads, (marshal.dumps(thing, MARSHAL_VERSION),)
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


def pickled(entry: Any) -> bytes:
    file = io.BytesIO()
    pickler = _Pickler(file)
    pickler.dump(entry)
    return pickle.dumps((pickler.sources, file.getvalue()))


def unpickled(content: bytes) -> Any:
    sources, entry = pickle.loads(content)
    for path, lines in sources.items():
        linecache.cache[path] = (0, None, lines, path)  # with no time, it is never compared with a file
    return pickle.loads(entry)
