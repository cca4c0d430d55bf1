"""Running an outside program. No shell is involved, so file names stay text."""

import os
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from ..errors import InputError
from ..frozen import frozen
from .work import waiting_for_program

PLACEHOLDER = re.compile(r"(?<!\$)\{([\w.-]*)\}")  # ${name} belongs to a shell
QUOTED_OR_ESCAPED = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|\\(?P<escaped>.)""", re.DOTALL)
LINES_QUOTED, LONGEST_LINE = 4, 200


@frozen
class Run:
    status: int
    stdout: str
    stderr: str

    def last_words(self) -> str:
        """The exit status and the end of what the program printed, in one line."""
        said = [*_last_lines(self.stdout), *_last_lines(self.stderr)]
        ending = f"ended by signal {-self.status}" if self.status < 0 else f"exit status {self.status}"
        return f"{ending}; it said: {' | '.join(said)}" if said else f"{ending}; it printed nothing"


def lines_of(output: str) -> list[str]:
    """Only a line feed ends a line. Windows puts a carriage return before it, and drat-trim puts one after it."""
    return [line.lstrip("\r").rstrip() for line in output.split("\n")]


def _last_lines(output: str) -> list[str]:
    lines = [" ".join(line.split()) for line in lines_of(output) if line not in ("", "c")]
    return [line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…" for line in lines[-LINES_QUOTED:]]


def words_of(command: str, *, windows: bool = os.name == "nt") -> list[str]:
    """Split at spaces, outside quotes. A backslash escapes nothing on Windows, and a letter or a digit nowhere."""
    lexer = shlex.shlex(command if windows else QUOTED_OR_ESCAPED.sub(_keep_separator, command), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", "" if windows else "\\"
    try:
        words = list(lexer)
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise InputError("the command is empty")
    return words


def _keep_separator(found: re.Match[str]) -> str:
    return f"\\{found[0]}" if (found["escaped"] or "").isalnum() else found[0]


def placeholders_in(words: Sequence[str]) -> list[str]:
    """The NAME of each {NAME}, once."""
    return list(dict.fromkeys(name for word in words for name in PLACEHOLDER.findall(word)))


def placeholder_warnings(command: str, known: Collection[str]) -> list[str]:
    choices = ", ".join(f"{{{name}}}" for name in known)
    return [
        f"{{{name}}} in {command!r} is no placeholder, and is passed on as it stands; prover fills in {choices}"
        for name in placeholders_in(words_of(command))
        if name not in known
    ]


def run_command(words: Sequence[str], files: Mapping[str, Path]) -> Run:
    """Put each file's path wherever a word has its {NAME}."""

    def path_for(found: re.Match[str]) -> str:
        return str(files[found[1]].absolute()) if found[1] in files else found[0]

    return run_program([PLACEHOLDER.sub(path_for, word) for word in words])


def run_program(arguments: Sequence[str]) -> Run:
    """Call this in a child process, so that the program and all that it starts end with that child."""
    import subprocess

    try:
        with waiting_for_program():
            done = subprocess.run(arguments, stdin=subprocess.DEVNULL, capture_output=True)
    except (OSError, ValueError) as error:  # a ValueError is a null character
        raise InputError(f"cannot run {arguments[0]!r}: {getattr(error, 'strerror', error)}") from None
    stdout, stderr = (each.decode(errors="replace").replace("\r\n", "\n") for each in (done.stdout, done.stderr))
    return Run(done.returncode, stdout, stderr)
