"""The command that turns an answer into a Lean theorem."""

import shlex
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from ..run.files import keeping_what_is_replaced
from ..solve.answer import Answer
from ..solve.options import Options
from .arguments import FILE, json_option, limit_option, problem_argument, reading_from
from .helping import Command
from .output import progress, say, say_json, status_of, warn


@click.command(cls=Command)
@problem_argument
@click.option("--out", type=FILE, metavar="FILE.lean", help="The file to write.  [default: results/NAME.lean]")
@click.option("--check/--no-check", default=True, help="Run Lean on the file, if it is on the path.  [default: on]")
@click.option("--native", is_flag=True, help="Let compiled code do the kernel's work, on one more axiom.")
@limit_option
@json_option
def lean(out: Path | None, check: bool, native: bool, time_limit: float | None, as_json: bool, **given: Any) -> int:
    """Write the answer as a Lean 4 theorem, and have Lean check it.

    For a PROBLEM, the theorem says that there is a solution, or that there is none. In its place, a
    certificate's folder gives a theorem of whatever that claims: a count, uniqueness or an optimum.

    Lean's kernel checks the proof with no trust in prover, and needs no Mathlib. The file stands alone,
    except for a large grid:N,K. That is an instance of a theorem for every N, which is built on first use.
    """
    from ..draw import terminal
    from ..lean.theorem import Rejected, theorem_of
    from ..proof.folders import default_folder

    until_the_end = ExitStack()

    def path_for(name: str) -> Path:
        """Another problem or question may have the same name, so the file that is there is not lost."""
        if out is not None:
            return out
        path = Path("results", f"{default_folder(name).name}.lean")
        until_the_end.enter_context(keeping_what_is_replaced(path, warn))
        return path

    try:
        with until_the_end, progress() as show:
            options = Options(certificate=False, time_limit=time_limit, progress=show, warn=warn)
            answer = theorem_of(given["source"], reading_from(given), path_for, check, native, options)
    except Rejected as rejection:
        if as_json:
            say_json(rejection.answer.to_json())
        raise
    if as_json:
        say_json(answer.to_json())
        return status_of(answer.verdict)
    drawn = terminal.draw(answer.problem, answer.solutions) if answer.problem and answer.solutions else []
    say(*answer.opening(), *drawn, *answer.notes)
    if answer.certified:
        say(f"verified by Lean: {answer.statement}", f"axioms: {', '.join(answer.extra['axioms']) or 'none'}")
        if answer.extra.get("native"):
            say("the axiom of native_decide says that Lean's compiled code gave the right result")
    if file := answer.extra["file"]:
        invitation = "check it again" if answer.certified else "check it"
        say(f"file: {file}", f"{invitation}: {_how_to_check(answer)}")
    return status_of(answer.verdict)


def _how_to_check(answer: Answer) -> str:
    from ..lean.project import THEOREM

    file: Path = answer.extra["file"]
    if "lean_path" not in answer.extra:
        return f"lean {shlex.quote(str(file))}"
    if answer.certified:
        return f"LEAN_PATH={shlex.quote(str(answer.extra['lean_path']))} lean {shlex.quote(str(file))}"
    return f"in a copy of {shlex.quote(str(THEOREM))}, lake build && lake env lean {shlex.quote(str(file.absolute()))}"
