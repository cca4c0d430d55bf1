"""The ordinary question, put to the script's own problem at a few lengths. It gives samples, and tests the formula."""

from dataclasses import replace
from itertools import islice

from ..checker.family import Family
from ..errors import CertificationError, Stopped
from ..flat.problem import Problem
from ..solve.answer import Answer
from ..solve.context import Context
from ..solve.events import Result
from ..solve.meter import Meter
from ..solve.options import Options
from ..solve.questions.count import count
from ..solve.questions.decide import prove
from ..solve.questions.optimise import optimise
from .finding import Script
from .formula import Formula, Sample

MOST_SAMPLES = 3
LONGEST = 200  # lengths after the first


def with_samples(formula: Formula, script: Script, family: Family, options: Options) -> Formula:
    """They are the first solutions that have a block. If there are none, they are the last before that."""
    usual = family.first_long + len(family.strands)
    if formula.recurrence is not None:
        samples = [_sample(formula, script, usual, options)]
    else:
        lengths = [*range(usual, family.first + LONGEST), *reversed(range(family.first, usual))]
        possible = (n for n in lengths if formula.term(n) is not None and formula.term(n) is not False)
        chosen = sorted(islice(possible, MOST_SAMPLES)) or [usual]
        samples = [_sample(formula, script, n, options) for n in chosen]
    solutions = [solution for sample in samples for solution in sample.solutions]
    extra = {**formula.extra, "sampled": chosen} if solutions else formula.extra
    return replace(formula, samples=tuple(samples), solutions=solutions, extra=extra)


def _sample(formula: Formula, script: Script, n: int, options: Options) -> Sample:
    problem, at = script.problem(n), script.family.at(n)
    answer = _ordinary_answer(problem, script, options)
    value = {"count": answer.count, "possible": answer.verdict == "possible"}.get(script.question.kind, answer.value)
    if value != formula.term(n):
        raise CertificationError(f"prover's formula does not agree with its own answer at {at}")
    caption = at if answer.value is None else f"{at}, {script.question.kind} {answer.value}"
    return Sample(caption, problem.outline(), [] if formula.recurrence is not None else answer.solutions[:1])


def _ordinary_answer(problem: Problem, script: Script, options: Options) -> Answer:
    context = Context(Options(backend="sweep", memory_limit=options.memory_limit, certificate=False), Meter(), None)
    match script.question.kind:
        case "count":
            events = count(problem, context, up_to_symmetry=False)
        case "possible":
            events = prove(problem, context)
        case kind:
            events = optimise(
                problem, context, sense="minimum" if kind == "minimum" else "maximum", colour=script.colour
            )
    answer = next(event.answer for event in events if isinstance(event, Result))
    if answer.verdict == "unknown":
        raise Stopped(answer.reason)
    return answer
