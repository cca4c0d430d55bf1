"""Run Lean on a file, and read what it says."""

import re
from pathlib import Path

from ..errors import Stopped
from ..frozen import frozen
from ..run.cleanup import SIGKILL
from ..run.commands import run_program

AXIOMS = ("propext", "Classical.choice", "Quot.sound")
NATIVE = r"Prover\.\w+\._native\.native_decide\.ax[_0-9]*|Lean\.ofReduceBool|Lean\.trustCompiler"
"""What `native_decide` adds: an axiom of its own or, in earlier versions of Lean, two general ones."""
HOW_TO_GET = "install Lean 4 with `conda install -c conda-forge lean4`, or from https://lean-lang.org/install"


@frozen
class Ruling:
    axioms: tuple[str, ...]
    objection: str | None
    """None if Lean accepted the file."""

    def foreign_axioms(self, native: bool) -> str | None:
        """None only if the theorem rests on no axiom beyond AXIOMS or, if it is `native`, those of `native_decide`."""
        foreign = [each for each in self.axioms if each not in AXIOMS and not (native and re.fullmatch(NATIVE, each))]
        return f"the theorem depends on {', '.join(foreign)}" if foreign else None


def run_lean(program: str, file: Path, theorem: str) -> Ruling:
    done = run_program([program, str(file.absolute())])
    if done.status == -SIGKILL:
        raise Stopped("Lean was killed, perhaps for lack of memory")
    # A failed proof still prints its axioms, so the status and the list both count.
    pattern = rf"^'{theorem}' (?:does not depend on any axioms|depends on axioms: \[([^\]]*)\])\s*\Z"
    printed = re.search(pattern, done.stdout, re.MULTILINE)
    axioms = tuple((printed[1] or "").replace(",", " ").split()) if printed else ()
    lines = (done.stdout + done.stderr).splitlines()
    errors = errors_in(lines)
    if done.status or errors:
        return Ruling(axioms, (errors or lines or [f"exit status {done.status}"])[0][:300])
    if not printed:
        return Ruling(axioms, "it did not list the theorem's axioms")
    return Ruling(axioms, None)


def errors_in(lines: list[str]) -> list[str]:
    return [line for line in lines if re.search(r"(^|:\d+:\d+: )error\b", line)]
