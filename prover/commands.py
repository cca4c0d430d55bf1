"""Running a command that the user named. No shell is involved, so file names stay text."""

import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path

from .errors import InputError


def run_command(command: str, files: Mapping[str, Path], default: int = 1) -> subprocess.CompletedProcess[str]:
    """Put each file where the command says {NAME}. If it says none, the first `default` files go at its end."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise InputError("the command is empty")
    paths = {f"{{{name}}}": str(path.absolute()) for name, path in files.items()}
    if not any(word in paths for word in words):
        words += list(paths)[:default]
    try:
        arguments = [paths.get(word, word) for word in words]
        return subprocess.run(arguments, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise InputError(f"cannot run {words[0]!r}: {error.strerror}") from None
