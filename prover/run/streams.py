"""Finding out whether a C library's writes reached the disk. The solvers do not look, and carry on with a full one."""

import ctypes
import errno
import os
import sys

PROBE_BYTES = 1 << 16


def require_written(stream: object, descriptor: int) -> None:
    """Raise OSError if a write was lost. `stream` is a capsule of a C `FILE`, flushed, that ends the open file."""
    failed = _has_failed(stream)
    if failed is not False:
        _probe(descriptor)
    if failed:  # there is room again, but the file has a gap
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _has_failed(stream: object) -> bool | None:
    """None on Windows, where a stream can be asked only through the C library that opened it."""
    if sys.platform == "win32":
        return None
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    return bool(ctypes.CDLL(None).ferror(ctypes.c_void_p(pointer_in(stream, None))))


def _probe(descriptor: int) -> None:
    """Let the system itself say why the file cannot grow, if it cannot."""
    size = os.lseek(descriptor, 0, os.SEEK_END)
    try:
        for _ in range(2):  # a write that finds some room is only cut short
            os.write(descriptor, bytes(PROBE_BYTES))
    finally:
        os.ftruncate(descriptor, size)
        os.lseek(descriptor, size, os.SEEK_SET)
