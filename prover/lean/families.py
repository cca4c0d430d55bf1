"""A formula for every n as a theorem, about the family that is in its certificate."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple

from ..checker import formula_words
from ..checker.family import Column, Family, Portion
from ..checker.family_file import read_family_and_columns
from ..checker.formula import check_formula, long_integers, periodic_in, read_question
from ..checker.sequences import Periodic, Recurrent
from ..checker.statement import combination
from .certified import json_in
from .limits import within_the_kernels_reach
from .source import Source, whole
from .syntax import (
    WIDTH,
    checker,
    checkers_definitions,
    evaluated,
    inline,
    integer,
    library,
    optional,
    remark,
    statements,
    truth,
    wrapped,
)


class Wording(NamedTuple):
    words: str
    proposition: str
    formula: str
    """As the checker takes it."""
    proof: str
    """Of the proposition, from the theorem `established`."""


def source_of_a_formula(folder: Path, native: bool) -> Source:
    """For a certificate that the Python checker has accepted."""
    data, stated = json_in(folder / "problem.json"), json_in(folder / "claim.json")
    family, columns = read_family_and_columns(data)
    if not native:
        with within_the_kernels_reach() as sweeps:
            check_formula(stated, family, sweeps)
    question = read_question(stated, family)
    if question.kind == "count":
        said = _of_counts(Recurrent(long_integers(stated["terms"]), long_integers(stated["recurrence"])), family)
    elif question.kind == "possible":
        said = _of_existence(periodic_in(stated), family)
    else:
        said = _of_optima(periodic_in(stated), question.kind, question.colours, family)
    definitions = "\n".join([*checkers_definitions(), checker("Checker.Families")]) + _family(family, columns, data)
    proof = f"""\
{checker("Checker.Sweep.Formulas", without=["Checker.Families"])}{library("Formulas")}
/-! ## The certificate -/

theorem established : Formula.Holds family ({said.formula}) :=
  formulaFollows_sound (evidence := {_evidence(stated["evidence"])}) {evaluated(native)}

theorem shown : {said.proposition} :=
  {said.proof}
"""
    words = said.words.replace(formula_words.FAMILY, "the family below").replace(" in claim.json", " below")
    return whole(
        "formula", words[0].lower() + words[1:].removesuffix("."), said.proposition, definitions, proof, native
    )


# What is said


def _of_existence(values: Periodic, family: Family) -> Wording:
    first, period = family.first, len(values.steps)
    condition = condition_on_n(values, first)
    terms = inline(truth(term is not None) for term in values.terms)
    late = f"(by intro n (late : {integer(first + len(values.terms))} ≤ n); first | rfl | omega)"
    return Wording(
        formula_words.of_a_period(values, "possible", None, family),
        f"∀ n ≥ {first}, (family.strip n).IsPossible ↔ {condition}",
        f".possible {terms} {period}",
        f"possible_just_when established (fun n => {condition}) (by decide +kernel) (by decide +kernel) {late}",
    )


def condition_on_n(values: Periodic, first: int) -> str:
    """The early n that have a solution are listed, and then those with the right remainders from some n on."""
    period = len(values.steps)
    possible, remainders, regular = formula_words.possible_lengths(values, first)
    last_gap = max((n for n in regular if n not in possible), default=first - 1)
    usual = [n for n in regular if n > last_gap]
    cases = [f"n = {n}" for n in possible if n not in usual]
    if usual:
        residues = " ∨ ".join(f"n % {period} = {remainder}" for remainder in remainders)
        conjuncts = [f"({residues})" if len(remainders) > 1 else residues] if len(remainders) < period else []
        conjuncts += [f"n ≥ {usual[0]}"] if last_gap >= first else []
        cases.append(" ∧ ".join(conjuncts) or "True")
    return " ∨ ".join(cases) or "False"


def _of_counts(counts: Recurrent, family: Family) -> Wording:
    first, start = family.first, family.first + len(counts.terms)
    terms = wrapped(map(integer, counts.terms), "    ")
    later = combination([(each, f"a (n - {back})") for back, each in enumerate(counts.coefficients, 1)], " * ")
    recurrence = _filled(f"∀ n ≥ {start}, (a n : Int) = {later}")
    return Wording(
        formula_words.of_a_recurrence(counts, None, family),
        f"∃ a : Int → Nat, (∀ n ≥ {first}, (family.strip n).HasSolutions (a n)) ∧\n"
        f"{_filled(f'{inline(range(first, start))}.map a =')} {terms} ∧\n{recurrence}",
        f".count (List.map Int.ofNat {terms}) {wrapped(map(integer, counts.coefficients), '    ')}",
        "(counts_recur established (by decide +kernel)).imp fun a h => ⟨h.1, h.2.1, fun n late => by\n"
        "    have := h.2.2 n late\n    simp only [combination, Int.reduceAdd] at this\n    omega⟩",
    )


def _of_optima(values: Periodic, kind: str, colours: Sequence[int] | None, family: Family) -> Wording:
    first, start, period = family.first, family.first + len(values.terms), len(values.steps)
    counted = "none" if colours is None else f"some {inline(colours)}"
    goal = f"{{ isMaximum := {truth(kind == 'maximum')}, colours := {counted} }}"
    terms, steps = wrapped(map(optional, values.terms), "    "), inline(values.steps)
    step, gain = f"fun r => {steps}[r]!", f"{steps}[(n - {integer(start)}).toNat % {period}]!"
    if len(set(values.steps)) == 1:
        step, gain = f"fun _ => {values.steps[0]}", integer(values.steps[0])
    return Wording(
        formula_words.of_a_period(values, kind, colours, family),
        f"∃ a : Int → Option Int,\n    (∀ n ≥ {first}, (family.strip n).HasOptimum {goal} (a n)) ∧\n"
        f"{_filled(f'{inline(range(first, start))}.map a =')} {terms} ∧\n"
        f"    ∀ n ≥ {start}, a n = (a (n - {period})).map (· + {gain})",
        f".optimum {goal} {terms} {steps}",
        f"optima_recur established ({step}) {integer(start)} {period} (by decide +kernel)",
    )


def _filled(text: str) -> str:
    return fill(
        text, WIDTH, initial_indent="    ", subsequent_indent="      ", break_long_words=False, break_on_hyphens=False
    )


# The certificate as terms


def _family(family: Family, columns: Sequence[Column], data: Any) -> str:
    def named(some: Sequence[Column]) -> str:
        return inline(f"column{columns.index(column)}" for column in some)

    names = data.get("names", {})
    text = "".join(remark(f"colour {number} is", name) for number, name in enumerate(names.get("colours", [])) if name)
    for number, column in enumerate(columns):
        own = dict(enumerate(names.get("vertices", []))).get(number, [])
        text += "\n" + "".join(remark(f"vertex {vertex} is", name) for vertex, name in enumerate(own) if name)
        text += f"def column{number} : Column where\n{_column(column)}"
    short = (f".of {named(strip.columns)} {integer(strip.constant)}" for strip in family.short)
    strands = (
        f"{{ start := {named(each.start)}, block := {named(each.block)}, ending := {named(each.ending)},\n"
        f"      repeats := {each.repeats}, constant := {each.constant}, constantStep := {each.constant_step} }}"
        for each in family.strands
    )
    return f"""{text}
def family : Family where
  first := {family.first}
  short := {wrapped(short, "    ")}
  strands := {wrapped(strands, "    ")}
"""


def _column(column: Column) -> str:
    return f"""\
  domains := {wrapped(map(inline, column.domains), "    ")}
  helpers := {inline(sorted(column.helpers))}
  counts := {wrapped(map(_portion, column.counts), "    ")}
  continued := {column.continued}
  connected := {inline(column.connected)}
  inherited := {column.inherited}
  edges := {wrapped(column.edges, "    ")}
  passedOn := {inline(column.passed_on)}
  objective := {wrapped(column.objective, "    ")}
"""


def _portion(portion: Portion) -> str:
    bounds = f"{integer(portion.least)}, {optional(portion.most)}"
    return f"⟨{inline(statements(portion.statements))}, {bounds}, {truth(portion.stays_open)}⟩"


def _evidence(evidence: Any) -> str:
    if isinstance(evidence, dict):
        lower_powers = long_integers(evidence["polynomial"])[:-1]
        return f".polynomial {evidence['start']} {wrapped(map(integer, lower_powers), '    ')}"
    gains = (f"⟨{each['start']}, {each['period']}, {each['step']}⟩" for each in evidence)
    return f".gains {inline(gains)}"
