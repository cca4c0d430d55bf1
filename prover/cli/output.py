"""Printing: results on standard output, warnings and progress on standard error."""

import json
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import click

from ..draw.style import printable
from ..integers import any_number_of_digits

if TYPE_CHECKING:
    from rich.live import Live

QUIET_START = 0.7  # seconds before progress shows
ANSWERED, REJECTED, BAD_INPUT, UNKNOWN = 0, 1, 2, 3
STATUSES = {"error": BAD_INPUT, "rejected": REJECTED, "invalid": REJECTED, "unknown": UNKNOWN}
_showing: list["Live"] = []


def _clear() -> None:
    while _showing:
        _showing.pop().stop()


def say(*lines: str) -> None:
    if _showing and sys.stdout.isatty():
        _clear()
    click.echo(printable("\n".join(lines)))


@any_number_of_digits()
def say_json(data: Any) -> None:
    say(json.dumps(data))


def warn(text: str, kind: str = "warning") -> None:
    _clear()
    complain(f"{kind}: {text}")


def complain(line: str) -> None:
    with suppress(OSError):  # there is nowhere left to say that standard error cannot be written
        click.echo(printable(line), err=True)


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Show what the library says through Python's warnings as the command's own: a line for each, once."""
    shown: set[str] = set()
    show_in_full = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if category is not UserWarning:
            show_in_full(message, category, *where, **more)
        elif (text := " ".join(str(message).split())) not in shown:
            shown.add(text)
            warn(text)

    with warnings.catch_warnings(action="always", category=UserWarning):
        warnings.showwarning = show
        yield


@contextmanager
def progress() -> Iterator[Callable[[str], None] | None]:
    """A line that says how the work is going, on a terminal only, and only once the work has taken a while."""
    started = time.monotonic()

    def show(line: str) -> None:
        if (spent := time.monotonic() - started) < QUIET_START:
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        if not _showing:  # refreshed by hand: a thread of its own would not mix with fork
            console = Console(stderr=True)
            live = Live(
                console=console, transient=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False
            )
            _showing.append(live)
            live.start()
        _showing[0].update(Text(f"{spent:4.0f} s  {line}", no_wrap=True), refresh=True)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        _clear()


def status_of(verdict: str, expected: str | None = None) -> int:
    """A limit that was reached keeps its own status, unless it is what was expected."""
    if verdict == expected:
        return ANSWERED
    if expected is None or verdict in ("error", "unknown"):
        return STATUSES.get(verdict, ANSWERED)
    warn(f"expected {expected}, but the verdict is {verdict}")
    return REJECTED


def overall(statuses: Iterable[int]) -> int:
    """The gravest of a batch's statuses."""
    return min(statuses, key=(BAD_INPUT, REJECTED, UNKNOWN, ANSWERED).index, default=ANSWERED)
