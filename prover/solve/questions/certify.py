"""Turn what an outside solver made of an exported formula, a model or a proof, into a certificate."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ...errors import CertificationError, InputError
from ...flat.problem import Problem
from ...proof.certificate import Claim
from ...proof.solver_files import BYTE_ORDER_MARK, open_result
from ...proof.solver_models import model_in
from ..answer import Answer
from ..backends.outside_proof import refutation_in
from ..context import Context
from ..encode.encoding import Encoding
from ..encode.export.request import RECORD, Request
from ..encode.variables import NO_COLOUR, Variables
from ..events import Events, Result
from .faults import faults


def certify(problem: Problem, context: Context, *, result: Path, formula: Path | None) -> Events:
    variables = Variables(problem)
    model = model_in(result, variables.true)
    if model is None:
        yield Result(_impossible(problem, context, result, formula))
    else:
        yield Result(_possible(variables, context, model, result))


def _possible(variables: Variables, context: Context, model: set[int], result: Path) -> Answer:
    problem = variables.problem
    colouring = variables.decode_true_literals(model)
    if not problem.is_solution(colouring):
        if NO_COLOUR in colouring:
            fault = f"{problem.vertex_name(colouring.index(NO_COLOUR))} has no colour"
        else:
            fault = next(faults(problem, colouring))
        raise CertificationError(f"the model in {result} is no solution of this problem: {fault}")
    answer = Answer("possible", solutions=[problem.solution(colouring)])
    return context.certify(answer, Claim("possible", problem, [colouring]))


def _impossible(problem: Problem, context: Context, proof: Path, formula: Path | None) -> Answer:
    """The clauses are built again, since only so do they come with their reasons."""
    request = Request() if formula is None else _request_in(formula)
    if request.is_opb:
        raise InputError("a proof is of clauses, and this formula is OPB; export DIMACS for a solver that writes one")
    with context.meter.phase("encoding"):
        encoding = request.encoding(problem)
    context.meter.figures |= encoding.figures()
    whose = f"the proof in {proof}"
    if formula is None:
        whose += ", read against the plain export as no --formula is named,"
    else:
        _require_same_clauses(formula, encoding)
    return context.certify(Answer("impossible"), Claim("impossible", problem), refutation_in(proof, encoding, whose))


def _lines_of(formula: Path) -> Iterator[str]:
    with open_result(formula) as file:
        yield from (line.removeprefix(BYTE_ORDER_MARK).decode(errors="replace").strip() for line in file)


def _request_in(formula: Path) -> Request:
    """A file without the comment is taken for a plain export."""
    comments = (line[1:].strip() for line in _lines_of(formula) if line.startswith(("c", "*")))
    return next((Request.from_record(line) for line in comments if line.startswith(RECORD)), Request())


def _require_same_clauses(formula: Path, encoding: Encoding) -> None:
    lines = [words for line in _lines_of(formula) if (words := line.split()) and words[0] not in ("c", "p")]
    theirs = [words[1:] for words in lines if words[0] == "h"] or lines  # a WCNF's soft clauses play no part
    ours = ([*map(str, dict.fromkeys(clause)), "0"] for clause in encoding.formula.clauses)
    if any(one != other for one, other in zip_longest(theirs, ours)):
        raise InputError(f"{formula} is not what this version of prover exports for this problem")
