"""A question about every n, from the script to the certified formula. It runs in a child process."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..checker import family as stored
from ..checker.formula import Question
from ..checker.formula_words import fate_of_a_guess
from ..checker.memory import TooWide
from ..checker.sequences import Periodic, Recurrent, Value
from ..checker.transfer import Transfer
from ..errors import Stopped
from ..flat.problem import Problem
from ..proof.side_by_side import Cores
from ..proof.sweeping import Sweeping
from ..solve.context import Context
from ..solve.events import Events, Result
from ..solve.questions.faults import colour_name
from ..sources.family import Family
from . import wording
from .files import family_to_json, write_certificate
from .finding import Compared, Comparison, Mismatch, Script, refusal_for
from .fitting import with_longer_blocks
from .formula import Formula
from .periods import UnevenGrowth, period_of
from .recurrences import recurrence_of
from .samples import with_samples
from .width import narrowest, require_narrow

MOST_STRANDS = 200
TRIAL_LENGTH = 12


class _Remembering(Cores):
    """The checker's own tables are built once, for finding a formula and for checking it."""

    def __init__(self, sweeping: Sweeping) -> None:
        super().__init__(1, sweeping=sweeping)
        self._transfers: dict[tuple[stored.Strand, Question], Transfer] = {}

    def transfer(self, strand: stored.Strand, question: Question) -> Transfer:
        if (strand, question) not in self._transfers:
            self._transfers[strand, question] = super().transfer(strand, question)
        return self._transfers[strand, question]


def answer_for_every_n(
    family: Family, context: Context, kind: str, colour: int | str | None, guess: Sequence[int] | None
) -> Events:
    meter = context.meter
    sweeping = Sweeping(context.options.memory_limit, meter.report, meter.warn)
    cores = _Remembering(sweeping)
    try:
        with meter.phase("encoding"):
            script = Script(family, kind, colour, meter.report)
            comparison, found, compared = _family_of(script, sweeping)
        if kind == "count":
            answer, claim = _recurrence(found, script.question, guess, cores, context)
        else:
            found, answer, claim = _period(found, script.question, cores, context)
        answer = with_samples(answer, script, found, context.options)
        answer = replace(answer, notes=_notes(script, compared), extra={**answer.extra, **_extra(compared)})
        yield Result(_certified(answer, claim, found, comparison, cores, context))
    except TooWide:
        raise Stopped(f"the family is too wide: {sweeping.over_the_limit}") from None


def _family_of(script: Script, sweeping: Sweeping) -> tuple[Comparison, stored.Family, Compared]:
    """Its rules are restated only if they do not repeat as they stand."""
    mismatches = []
    for restated in (False, True):
        comparisons = [Comparison(script, way) for way in script.ways(restated)]
        if len(comparisons) > 1:
            cuts = [each.cut(script.first + TRIAL_LENGTH) for each in comparisons]
            comparisons = comparisons[narrowest([cut.strip for cut in cuts], cuts[0].colours, sweeping) or 0 :]
        comparison = comparisons[0]
        found = comparison.family()
        if not isinstance(found, Mismatch):
            require_narrow(found.strip(max(found.first_long, found.first + TRIAL_LENGTH)), found.colours, sweeping)
            compared = comparison.with_family(found)
            if not isinstance(compared, Mismatch):
                return comparison, found, compared
            found = compared
        mismatches.append(found)
    raise refusal_for(script, max(mismatches, key=lambda each: each.agreed))


def _parts(
    family: stored.Family, question: Question, cores: Cores, context: Context
) -> tuple[list[Value], list[Transfer]]:
    """The answers for the short strips, and the transfer matrix of each strand."""
    short = [question.answer_for(strip, family.colours, cores) for strip in family.short]
    context.meter.report("finding the states between two blocks")
    transfers = [cores.transfer(strand, question) for strand in family.strands]
    context.meter.figures["states"] = max(transfer.states for transfer in transfers)
    return short, transfers


def _recurrence(
    family: stored.Family, question: Question, guess: Sequence[int] | None, cores: Cores, context: Context
) -> tuple[Formula, dict[str, Any]]:
    counts, evidence = recurrence_of(family, *_parts(family, question, cores, context), context.meter.report)
    claim = {"terms": list(counts.terms), "recurrence": list(counts.coefficients)}
    answer = _worded(family, claim, wording.of_a_count(counts, family.first))
    if guess is None:
        return answer, {"question": "count", **claim, "evidence": evidence}
    return _with_guess(answer, counts, guess), {"question": "count", **claim, "guess": guess, "evidence": evidence}


def _with_guess(answer: Formula, counts: Recurrent, guess: Sequence[int]) -> Formula:
    first = answer.first or 0
    failures, are_all = counts.failures_of(guess)
    fails_at = first + failures[0] if failures else None
    holds_from = first + max([len(guess), *(position + 1 for position in failures)]) if are_all else None
    theorem = (*answer.theorem, f"the guess {fate_of_a_guess(counts, guess, first)}")
    extra = {"fails_at": fails_at, "holds_from": holds_from}
    return replace(answer, theorem=theorem, extra=extra, fails_at=fails_at, holds_from=holds_from)


def _period(
    family: stored.Family, question: Question, cores: Cores, context: Context
) -> tuple[stored.Family, Formula, dict[str, Any]]:
    while True:
        try:
            parts = _parts(family, question, cores, context)
            values, evidence = period_of(family, question, *parts, context.meter.report)
            break
        except UnevenGrowth as uneven:
            if len(family.strands) * uneven.period > MOST_STRANDS:
                raise Stopped(f"the optimum grows at rates that take over {MOST_STRANDS} lengths to repeat") from None
            family = with_longer_blocks(family, uneven.period)
    words = (wording.of_an_optimum if question.is_optimum else wording.of_existence)(values, family.first)
    claim = _keys_of(values, question)
    colours = {} if question.colours is None else {"colours": question.colours}
    return family, _worded(family, claim, words), {"question": question.kind, **colours, **claim, "evidence": evidence}


def _keys_of(values: Periodic, question: Question) -> dict[str, Any]:
    if not question.is_optimum:
        return {"terms": [term is not None for term in values.terms], "period": len(values.steps)}
    step = values.steps[0] if len(set(values.steps)) == 1 else list(values.steps)
    return {"terms": list(values.terms), "period": len(values.steps), "step": step}


def _worded(family: stored.Family, keys: Mapping[str, Any], words: wording.Wording) -> Formula:
    return Formula(
        "formula",
        first=family.first,
        theorem=(words.headline, *words.lines),
        oeis=words.oeis,
        latex=words.latex,
        closed_form=words.closed_form,
        generating_function=words.generating_function,
        **keys,
    )


def _extra(compared: Compared) -> dict[str, Any]:
    return {"compared": {"up_to": compared.up_to, "further": list(compared.further)}}


def _notes(script: Script, compared: Compared) -> tuple[str, ...]:
    name, problem, question = script.family.argument, script.probe, script.question
    notes = list(problem.origin.notes)
    if name != "n":
        notes.append(f"n stands for {name}")
    if question.colours:
        notes.append(f"a(n) counts what is called {colour_name(problem, question.colours[0])}")
    elif question.is_optimum and problem.objective is not None and problem.objective.words:
        notes.append(f"the objective is called {problem.objective.words}")
    return (*notes, compared.in_words(name))


def _certified(
    answer: Formula,
    claim: Mapping[str, Any],
    family: stored.Family,
    comparison: Comparison,
    cores: Cores,
    context: Context,
) -> Formula:
    script, problem = comparison.script, comparison.script.probe
    names = {
        "source": script.family.origin.source,
        "colours": _colour_names(problem),
        "objective": problem.objective.words if comparison.way.with_objective and problem.objective else "",
    }

    def write(folder: Path) -> None:
        write_certificate(folder, family_to_json(family, names, comparison.cut), claim)

    return context.certify_files(answer, write, cores)


def _colour_names(problem: Problem) -> list[str]:
    """Hidden colours have none."""
    shown = {colour for vertex in range(problem.visible) for colour in problem.domain(vertex)}
    return [colour_name(problem, colour) if colour in shown else "" for colour in range(max(shown, default=-1) + 1)]
