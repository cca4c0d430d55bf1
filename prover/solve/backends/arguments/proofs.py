"""From inequalities to a refutation that the checker takes: `derive` lines, clauses with `sum` reasons, and lemmas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from prover_encodings.formula import Bound, Line, weighted_sum

from ....flat.problem import Problem
from ....frozen import frozen
from ....proof.lemmas import Lemma, TrimmedProof
from ...encode.encoding import Encoding
from ...encode.strategies import Recipe
from ...refutation import Refutation
from .inequalities import Derivation, Inequality, Multiples


@frozen(eq=False)
class Implied:
    """A clause that cannot be false, because these multiples would then add up to something false."""

    clause: frozenset[int]
    multiples: Multiples


@frozen(eq=False)
class Stated:
    """A clause with a reason of another kind."""

    clause: frozenset[int]
    reason: Line


@frozen(eq=False)
class Resolved:
    """A clause that follows from these, in this order, by unit propagation."""

    clause: frozenset[int]
    hints: Sequence[Step]


Step = Implied | Stated | Resolved


def refutation_from(
    problem: Problem, recipe: Recipe, empty_clause: Step, argument: str, declarations: Sequence[Line] = ()
) -> Refutation:
    """The formula has only the clauses that the argument needs, so the problem is never encoded."""
    encoding = Encoding(problem, recipe)
    encoding.formula.declarations += declarations
    return refutation_in(encoding, empty_clause, argument)


def refutation_in(encoding: Encoding, empty_clause: Step, argument: str) -> Refutation:
    """The encoding has the argument's declarations, and no clauses yet."""
    encoding.arguments.append(argument)
    return Refutation(encoding, lambda: _Writer(encoding).proof(empty_clause))


class _Writer:
    def __init__(self, encoding: Encoding) -> None:
        self.formula = encoding.formula
        self.derived: dict[Inequality, Bound] = {}

    def proof(self, last: Step) -> TrimmedProof:
        formula = self.formula
        if isinstance(last, Implied):  # its clause is written as ¬true, which clause 0 contradicts
            formula.add((), self._reason(last.multiples))
            return TrimmedProof({b"true": 0, b"false": 1}, [Lemma.of(b"end", (), [b"true", b"false"])])
        names: dict[Step, bytes] = {}
        core, lemmas = {}, []
        for step in _in_order(last):
            names[step] = b"%d" % len(names)
            if not isinstance(step, Resolved):
                core[names[step]] = len(formula.clauses)
                formula.add(
                    sorted(step.clause), step.reason if isinstance(step, Stated) else self._reason(step.multiples)
                )
            else:  # the steps form a tree, so each is used once
                lemma = Lemma.of(names[step], sorted(step.clause), [names[hint] for hint in step.hints])
                lemmas.append(lemma._replace(last_uses=lemma.hints))
        return TrimmedProof(core, lemmas)

    def _reason(self, multiples: Multiples) -> dict[str, object]:
        return weighted_sum([(self._cite(inequality), times) for inequality, times in multiples])

    def _cite(self, inequality: Inequality) -> Bound:
        source = inequality.source
        if not isinstance(source, Derivation):
            return source
        if inequality not in self.derived:
            parts = [(self._cite(part), times) for part, times in source.parts]
            self.derived[inequality] = self.formula.derive(parts, source.divisor)
        return self.derived[inequality]


def _in_order(last: Step) -> Iterator[Step]:
    """Each step after its hints."""
    backwards, waiting = [], [last]
    while waiting:
        step = waiting.pop()
        backwards.append(step)
        if isinstance(step, Resolved):
            waiting += step.hints
    return reversed(backwards)
