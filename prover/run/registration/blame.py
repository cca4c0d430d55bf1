"""Putting an error in a plugin as one line, which quotes its author's code and none of ours."""

import linecache
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout

from ...errors import InputError, ProverError

NOT_THE_AUTHORS = {"prover", "prover_encodings", "cloudpickle", *sys.stdlib_module_names}


@contextmanager
def blaming(title: str) -> Iterator[None]:
    """Run a plugin's code in this. What it prints goes to standard error, so as not to get into an answer."""
    may_redirect = threading.current_thread() is threading.main_thread()  # two threads could not both put it back
    try:
        with redirect_stdout(sys.stderr) if may_redirect else nullcontext():
            yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{title}: {_complaint(error)}") from None


def _complaint(error: BaseException) -> str:
    message = str(error) if isinstance(error, ProverError) else f"{type(error).__name__}: {error}"
    place = _last_line_of_the_author(error)
    if isinstance(error, SyntaxError) and error.filename and os.path.exists(error.filename):
        place, message = (error.filename, error.lineno or 0), f"{type(error).__name__}: {error.msg}"
    message = " ".join(message.split()).removesuffix(":")[:500]
    if place is None:
        return message
    path, number = place
    linecache.checkcache(path)
    code = linecache.getline(path, number).strip()
    quoted = f", `{code[:200]}`" if code else ""
    return f"{os.path.basename(path)}, line {number}{quoted}: {message}"


def _last_line_of_the_author(error: BaseException) -> tuple[str, int] | None:
    """The first code that we call is the author's, and so is all that is in the same folder. The rest is libraries."""
    places = [
        (frame.f_code.co_filename, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in NOT_THE_AUTHORS
    ]
    if not places:
        return None
    folder = os.path.dirname(places[0][0])
    return [(path, number) for path, number in places if os.path.dirname(path) == folder][-1]
