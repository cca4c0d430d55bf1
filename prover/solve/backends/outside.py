"""Any program that reads DIMACS and answers as in the SAT competitions. It is run afresh on each formula.

If its command has {proof}, then what it writes there becomes the refutation.
"""

import re
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path

from ...checker.strict import escaped
from ...errors import ProverError, Stopped
from ...run.commands import Run, lines_of, placeholders_in, run_command, words_of
from ...run.files import open_text
from ..encode.dimacs import write_dimacs
from ..encode.pipeline import encode
from .interface import Steps, Task
from .outside_proof import refutation_in
from .registry import OUTSIDE

EXIT_STATUSES = {"SATISFIABLE": 10, "UNSATISFIABLE": 20}  # a solver may also end with 0, whatever it says
GAVE_UP = ("UNKNOWN", "INDETERMINATE")
LITERAL = re.compile(r"-?[0-9]{1,18}")


def solve(task: Task) -> Steps:
    recipe = replace(task.recipe, connectivity=OUTSIDE.connectivity(task.options.connectivity), kernel_only=False)
    with task.meter.phase("encoding"):
        encoding = encode(task.problem, recipe)
    task.meter.figures |= encoding.figures()
    words = words_of(task.options.solver or "")
    if "formula" not in placeholders_in(words):  # it goes last, or before a proof that does
        words.insert(len(words) - 1 if words[-1] == "{proof}" else len(words), "{formula}")
    folder = Path(tempfile.mkdtemp())  # it lasts as long as this child process, as the proof may be read much later
    files = {"formula": folder / "formula.cnf", "proof": folder / "proof"}

    for found in count():
        files["proof"].unlink(missing_ok=True)
        with task.meter.phase("encoding"), open_text(files["formula"]) as file:
            write_dimacs(encoding, file)
        model = _model_in(run_command(words, files))
        if model is None:
            break
        colouring = encoding.variables.decode_true_literals(model)
        yield colouring
        encoding.block(colouring, found)
    files["formula"].unlink(missing_ok=True)
    if "proof" not in placeholders_in(words):
        return None
    return refutation_in(files["proof"], encoding, "the outside solver's proof")


def _model_in(run: Run) -> set[int] | None:
    """The literals of the `v` lines, or None if the formula is unsatisfiable. All that the solver says must agree."""
    lines = lines_of(run.stdout)
    answers = list(dict.fromkeys(line[2:].strip() for line in lines if line.startswith("s ")))
    values = [word for line in lines if line.startswith(("v ", "v\t")) for word in line.split()[1:]]
    if not answers and "c UNKNOWN" in lines:  # as CaDiCaL puts it
        answers = ["UNKNOWN"]
    if not answers:
        raise _fault("printed no status line, such as s SATISFIABLE", run)
    if len(answers) > 1:
        raise _fault("printed status lines that contradict each other", run)
    (answer,) = answers
    if answer in GAVE_UP and run.status not in EXIT_STATUSES.values():
        raise Stopped(f"the outside solver answered {answer}")
    if answer not in (*EXIT_STATUSES, *GAVE_UP):
        raise _fault("printed an unknown status line", run)
    if run.status not in (0, EXIT_STATUSES.get(answer)):
        raise _fault(f"printed s {answer}, which its exit status contradicts", run)
    if answer == "UNSATISFIABLE":
        if values:
            raise _fault("printed both s UNSATISFIABLE and a model", run)
        return None
    if not values or not all(map(LITERAL.fullmatch, values)):
        raise _fault("printed s SATISFIABLE, but no model that can be read", run)
    model = set(map(int, values)) - {0}
    if any(-literal in model for literal in model):
        raise _fault("printed a model that contradicts itself", run)
    return model


def _fault(what: str, run: Run) -> ProverError:
    return ProverError(escaped(f"the outside solver {what}: {run.last_words()}"))
