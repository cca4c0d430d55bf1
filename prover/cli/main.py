"""The `prover` command: its list of subcommands, and how each kind of ending becomes an exit status."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn, TextIO

import click

from ..errors import CertificationError, ProverError, Stopped, needing_memory
from ..run.address_space import guard_the_import_of_numpy
from ..run.cleanup import ENDING_SIGNALS
from ..run.files import needing_room_for
from ..version import VERSION
from .helping import list_commands
from .output import BAD_INPUT, REJECTED, UNKNOWN, complain, plain_warnings

COMMANDS = {  # each module is imported only when one of its commands is wanted
    "questions": ("prove", "solutions", "count", "unique", "chromatic", "minimise", "maximise"),
    "clues": ("clues", "core"),
    "colourings": ("verify", "show"),
    "certificates": ("check",),
    "outside_solvers": ("export", "certify"),
    "table": ("table",),
    "compare": ("compare",),
    "crosscheck": ("crosscheck",),
    "lean": ("lean",),
    "explain": ("explain",),
}
SPELLINGS = {"minimize": "minimise", "maximize": "maximise"}
INTERRUPTED, CLOSED_EARLY = 130, 141  # as a shell reports SIGINT and SIGPIPE


class Ended(BaseException):
    """A signal has asked the command to end. It is no SystemExit, for which a user's script would be blamed."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def _end(number: int, frame: object) -> NoReturn:
    raise Ended(number)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        list_commands(self, ctx, formatter)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = SPELLINGS.get(cmd_name, cmd_name)
        for module, names in COMMANDS.items():
            if name in names:
                command: click.Command = getattr(import_module(f"{__package__}.{module}"), name)
                return command
        return None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="prover")
def prover() -> None:
    """Settle colouring questions on grids and graphs, with certificates that anyone can check.

    \b
    A PROBLEM is grid:N,K, sudoku:CELLS, a puzz.link URL or a file. Try:
      prover prove grid:6,3
      prover check certificates/grid-6-3

    Exit status: 0 answered or verified; 1 rejected, invalid, or not what --expect said; 2 bad input or
    usage; 3 unknown; 130 interrupted.
    """


def main() -> NoReturn:
    try:
        status = _run_as_a_process()
    except Ended as ended:
        status = ended.status
    sys.exit(status)


def _run_as_a_process() -> int:
    for number in ENDING_SIGNALS:  # unwind, so that children end and scratch folders go
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _end)
    guard_the_import_of_numpy()
    has_output = sys.stdout is not None
    _open_closed_streams()
    sys.stdout.reconfigure(errors="replace", newline="\n")  # type: ignore[union-attr]
    status = run(sys.argv[1:]) if has_output else _fail("error: standard output is closed", BAD_INPUT)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again as it ends, print a complaint of its own and change the status
            _discard(stream)
    gc.freeze()  # or Python would go over every object once more as it ends
    return status


def _open_closed_streams() -> None:
    """Each takes the lowest free descriptor, which is its own. Otherwise a certificate's file could come to have it."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode, encoding="utf-8")  # noqa: SIM115 (it lasts as long as the process)
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)


def _discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run(arguments: list[str]) -> int:
    listing = arguments[:1] == ["solutions"]
    try:
        with needing_memory(), needing_room_for("the output"), plain_warnings():
            with prover.make_context("prover", arguments) as context:
                status = prover.invoke(context)
            sys.stdout.flush()
        return int(status or 0)
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        return _fail(error.format_message(), BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:  # the reader has seen enough
        _discard(sys.stdout)
        return 0 if listing else CLOSED_EARLY  # elsewhere, 0 could be taken for "verified"
    except click.ClickException as error:
        return _fail(f"error: {' '.join(error.format_message().split())}", BAD_INPUT)
    except Stopped as stop:
        return _fail(f"error: {stop}", UNKNOWN)
    except ProverError as error:
        return _fail(f"error: {error}", REJECTED if isinstance(error, CertificationError) else BAD_INPUT)
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        return _fail(f"error: {error.strerror or error}{where}", BAD_INPUT)


def _fail(message: str, status: int) -> int:
    complain(message)
    return status
