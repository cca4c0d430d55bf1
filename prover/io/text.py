"""What the readers share: getting at a file's text, and saying where in it something is wrong."""

import io
import os
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO

from ..errors import InputError

STANDARD_INPUT = "-"
MAX_BYTES = 200_000_000
MAX_LINES = 5_000_000
BLOCK = 1 << 16
MAX_DIGITS = 18
LONGEST_MESSAGE = 600
DECOMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".lzma": "lzma"}
"""Modules of the standard library, by the extension that calls for each."""


class NotDecompressed(InputError):
    """A compressed file is damaged, or cut short."""


def uncompressed_name(name: str) -> str:
    stem, extension = os.path.splitext(name)
    return stem if extension.lower() in DECOMPRESSORS else name


@contextmanager
def decompressing(file: IO[bytes], name: str) -> Iterator[IO[bytes]]:
    """The file as it is, unless its name says that it is compressed."""
    module = DECOMPRESSORS.get(os.path.splitext(name)[1].lower())
    if module is None:
        yield file
        return
    from lzma import LZMAError

    try:
        with import_module(module).open(file) as inner:
            yield inner
    except (EOFError, OSError, zlib.error, LZMAError) as error:
        if isinstance(error, OSError) and error.errno is not None:  # it is no fault of what the file holds
            raise
        raise NotDecompressed(f"{name} cannot be decompressed: {error}") from None


def read_bytes(name: str, limit: int = MAX_BYTES) -> bytes:
    """The content of a file, or of standard input for "-". A pipe does not tell its size, so it is read in blocks."""
    is_file, content = name != STANDARD_INPUT, io.BytesIO()
    try:
        with (
            open(name if is_file else sys.stdin.fileno(), "rb", closefd=is_file) as raw,
            decompressing(raw, name) as file,
        ):
            size = os.fstat(raw.fileno()).st_size
            while max(size, content.tell()) <= limit and (block := file.read(BLOCK)):
                content.write(block)
    except NotDecompressed:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None
    if max(size, content.tell()) > limit:
        raise InputError(f"{name} is over the limit of {limit // 10**6} MB")
    return content.getvalue()


def decode(content: bytes) -> str:
    """The text of a UTF-8 file, without the byte order mark that Windows programs put first."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start + 1} is not UTF-8; save the file as UTF-8 text") from None


def normal_form(name: str) -> str:
    """An é may be one character or two, and macOS often saves two. Names are compared in the composed form, NFC."""
    return unicodedata.normalize("NFC", name)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines as an editor numbers them. Each keeps its line break, which is a line feed whatever the file used."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"it is over the limit of {MAX_LINES:,} lines")
    encoded = io.BytesIO(text.encode(errors="surrogatepass"))  # io.StringIO would hold four bytes for each character
    return enumerate(io.TextIOWrapper(encoded, "utf-8", errors="surrogatepass"), 1)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a file's name or a line number in front of any InputError, as in "g.col, line 2: …"."""
    try:
        yield
    except InputError as error:
        separator = ", " if str(error).startswith("line ") else ": "
        raise InputError(f"{place}{separator}{_shortened(str(error))}") from None
    except RecursionError:
        raise InputError(f"{place}: a value is nested too deeply") from None


def _shortened(message: str) -> str:
    """A message may quote a value of any length. What it says of the value is at one of its ends."""
    if len(message) <= LONGEST_MESSAGE:
        return message
    return f"{message[:120]}…{message[-80:]}"


def whole_number(word: str, what: str) -> int:
    """Stricter than `int`, which also takes signs, underscores and the digits of other scripts."""
    if not (word.isascii() and word.isdecimal() and len(word) <= MAX_DIGITS):
        raise InputError(f"{what} must be a whole number, not {word[:40]!r}")
    return int(word)


def sized(rows: int, columns: int) -> str:
    """A board's size with its article, as in "a 6×6" and "an 8×8"."""
    starts_with_a_vowel = str(rows).startswith("8") or rows in (11, 18)
    return f"{'an' if starts_with_a_vowel else 'a'} {rows}×{columns}"
