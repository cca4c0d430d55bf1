"""An outside DRAT or LRAT checker's second opinion on a certificate's refutation.

The verdict is the checker's status line together with its exit status. Neither is enough alone: cake_lpr and drat-trim
can fail with status 0, and lrat-trim succeeds with 20. The checker is given copies of the files, so that neither a
folder's name nor a comment can reach its output, and no option of its own can change the certificate.
"""

import re
import shutil
import tempfile
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..checker.strict import escaped
from ..run.commands import Run, lines_of, placeholder_warnings, placeholders_in, run_command, words_of
from ..run.workers import LocalWorkers

FILES = {"formula": "formula.cnf", "drat": "proof.drat", "lrat": "proof.lrat"}
ACCEPTANCES = {  # each status line that accepts a refutation, and the exit statuses that go with it
    "s VERIFIED": (0, 20),  # drat-trim, rate and gratgen; lrat-trim
    "s VERIFIED UNSAT": (0,),  # cake_lpr and gratchk
    "s VERIFIED UNSATISFIABLE": (0,),  # VeriPB
    "c VERIFIED": (0,),  # lrat-check
    "CheckerResult(Outcome.VALID)": (0,),  # drup
}
STATUS_LINE = re.compile(r"s .*|c (NOT )?VERIFIED|CheckerResult\(.*")
READ_LRAT = ("cake_lpr", "lrat-trim", "lrat-check")
WANT_FILES_FIRST = ("drat-trim", "dpr-trim")  # these open their first two arguments, even if those are options
REPORT_ON_STDERR = ("gratgen",)


def objection_of(command: str, folders: Sequence[Path], processes: int = 1) -> str | None:
    """Why the outside checker does not accept the proof in one of the folders, or None if it accepts them all."""
    for text in placeholder_warnings(command, FILES):
        warnings.warn(text, stacklevel=3)
    words = _with_files(words_of(command))
    with LocalWorkers(processes) as workers:
        runs = workers.values(partial(_run_on_copies, words, folder) for folder in folders)
        for folder, run in zip(folders, runs, strict=True):
            if not _accepts(run, on_stderr=_place_of(REPORT_ON_STDERR, words) is not None):
                which = f" of part {folder.name}" if len(folders) > 1 else ""
                return escaped(f"{command} does not accept the proof{which}: {run.last_words()}")
    return None


def _place_of(programs: tuple[str, ...], words: list[str]) -> int | None:
    """Which word names one of these programs. It need not be the first, as in `nice drat-trim`."""
    names = (re.split(r"[/\\]", word)[-1].lower().partition(".")[0] for word in words)
    return next((place for place, name in enumerate(names) if name in programs), None)


def _with_files(words: list[str]) -> list[str]:
    """The command, with a placeholder for each file where its program wants it."""
    files = ["{formula}", "{drat}" if _place_of(READ_LRAT, words) is None else "{lrat}"]
    if FILES.keys().isdisjoint(placeholders_in(words)):
        words = [*words, *files]
    program = _place_of(WANT_FILES_FIRST, words)
    if program is not None and words[-2:] == files:
        return [*words[: program + 1], *files, *words[program + 1 : -2]]
    return words


def _run_on_copies(words: list[str], folder: Path) -> Run:
    scratch = Path(tempfile.mkdtemp())
    copies = {name: scratch / FILES[name] for name in placeholders_in(words) if name in FILES}
    for name, path in copies.items():
        with (folder / FILES[name]).open("rb") as original, path.open("wb") as copy:
            if name == "formula":
                copy.writelines(line for line in original if not line.lstrip().startswith(b"c"))
            else:
                shutil.copyfileobj(original, copy)
    return run_command(words, copies)


def _accepts(run: Run, *, on_stderr: bool) -> bool:
    """There must be a status line, and every one, on either stream, must accept."""
    stdout, stderr = lines_of(run.stdout), lines_of(run.stderr)
    status = run.status
    if status == 1 and "c trivial UNSAT" in stdout:  # drat-trim's status when the formula needs no lemma
        status = 0
    if not any(line in ACCEPTANCES for line in (stdout + stderr if on_stderr else stdout)):
        return False
    return all(status in ACCEPTANCES.get(line, ()) for line in stdout + stderr if STATUS_LINE.fullmatch(line))
