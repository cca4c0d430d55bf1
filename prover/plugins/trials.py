"""One case against brute force. Each trial raises ProverError if it goes wrong, and else says if it was certified."""

import json
from collections.abc import Collection
from itertools import product

from pysat.solvers import Glucose4

from prover_encodings.formula import sum_line

from ..checker.problem_file import read_problem
from ..checker.rules import Rules
from ..checker.strict import Rejected
from ..errors import ProverError
from ..flat.problem import Colouring, Problem
from ..proof.certificate import Claim
from ..run.files import temporary_folder
from ..solve.answer import Answer
from ..solve.context import Context
from ..solve.encode.encoding import Encoding
from ..solve.encode.pipeline import encode
from ..solve.encode.strategies import Recipe
from ..solve.meter import Meter
from ..solve.options import Options


def try_encoding(problem: Problem, options: Options) -> bool:
    """The speed-ups are off, as they could hide a clause that is missing."""
    encoding = encode(problem, Recipe(options.cardinality, options.connectivity))
    colourings = _all_colourings(problem)
    _require_same(_allowed(encoding, colourings), set(filter(problem.is_solution, colourings)))
    _check_reasons(encoding)
    return None not in encoding.formula.reasons


def try_backend(problem: Problem, options: Options) -> bool:
    """It is asked for all the solutions, and then for just one, which allows it to lose the others."""
    expected = {
        colouring[: problem.visible] for colouring in _all_colourings(problem) if problem.is_solution(colouring)
    }
    with temporary_folder() as staging:
        context = Context(options, Meter(), staging)
        listing = context.search(problem, all_solutions=True)
        found = list(listing.solutions())
        _require_same({colouring[: problem.visible] for colouring in found}, expected)
        if len(found) > len(expected):
            raise ProverError("it gives a solution twice")
        if expected and context.search(problem).next_solution() is None:
            raise ProverError(f"asked for one solution, it finds none, not even {list(min(expected))}")
        claim = Claim("count", problem, found, {"count": len(found)})
        return context.certify(Answer("counted"), claim, listing.refutation).certified


def _all_colourings(problem: Problem) -> list[Colouring]:
    return list(product(*map(problem.domain, range(problem.vertices))))


def _require_same(found: set[Colouring], expected: set[Colouring]) -> None:
    if expected - found:
        raise ProverError(f"it loses the solution {list(min(expected - found))}")
    if found - expected:
        raise ProverError(f"it lets in {list(min(found - expected))}, which is not a solution")


def _allowed(encoding: Encoding, colourings: Collection[Colouring]) -> set[Colouring]:
    """The colourings that have a model, once every lazy clause that any of them calls for has been added."""
    clauses = encoding.formula.clauses
    with Glucose4(bootstrap_with=clauses) as solver:

        def has_model(colouring: Colouring) -> bool:
            return bool(solver.solve([encoding.variables.literal(*statement) for statement in enumerate(colouring)]))

        for colouring in colourings if encoding.lazy_cuts else ():
            known = len(clauses)
            while has_model(colouring) and encoding.separate(solver.get_model()):
                solver.append_formula(clauses[known:])
                known = len(clauses)
        return set(filter(has_model, colourings))


def _check_reasons(encoding: Encoding) -> None:
    """A certificate has only the clauses that its proof uses. Here the checker sees every one that has a reason."""
    formula = encoding.formula
    positions = [position for position, reason in enumerate(formula.reasons) if reason is not None]
    rules = Rules(read_problem(encoding.problem.to_json()), excused=[])
    clauses = iter([formula.clauses[position] for position in positions])
    unread = iter(positions)
    for reason in formula.justify(positions):
        line = sum_line(reason) if isinstance(reason, tuple) else reason
        text = json.dumps(line, default=list)
        is_declaration = line["rule"] in rules.declarations
        subject = "a declaration" if is_declaration else f"the clause {list(formula.clauses[next(unread)])}"
        try:
            rules.read(json.loads(text), clauses)
        except (Rejected, ValueError) as fault:
            raise ProverError(f"the checker rejects {text:.300} for {subject}: {fault}") from None
