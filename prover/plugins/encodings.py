"""Registering an encoding, and the guard that stands between it and the solver.

The guard sees to it that what a plugin adds is well formed, because a solver may crash on a literal that is not.
Whether it is true is for the checker to say.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import isgeneratorfunction
from itertools import chain

from prover_encodings.cardinality import Cardinality
from prover_encodings.formula import Clause, Formula, Reason, weighted_sum
from prover_encodings.subgraph import ColourSubgraph

from ..errors import InputError
from ..run.registration.blame import blaming
from ..run.registration.table import title_of
from ..solve.encode.strategies import CARDINALITY, CONNECTIVITY, CardinalityStrategy, ConnectivityStrategy

Separate = Callable[[set[int]], object]
"""It is given the vertices of a colour that is not connected, and adds clauses against that."""


def register_cardinality(name: str, encode: Callable[[Formula, Cardinality], object], *, replace: bool = False) -> None:
    """`encode(formula, count)` adds clauses that can be satisfied exactly when the count holds."""
    _require_function(encode)
    strategy = CardinalityStrategy(partial(_encode_count, title_of("cardinality", name), encode))
    CARDINALITY.register(name, strategy, replace)


def register_connectivity(
    name: str, encode: Callable[[ColourSubgraph], Separate | None], *, lazy: bool = False, replace: bool = False
) -> None:
    """`encode(subgraph)` adds clauses that can be satisfied exactly when the colour is connected or absent.

    A `lazy` one may leave some out. It returns a function, which is called with the colour's vertices whenever a model
    has them in pieces, and adds at least one clause that the model violates.
    """
    _require_function(encode)
    strategy = ConnectivityStrategy(partial(_encode_colour, title_of("connectivity", name), encode, lazy), lazy)
    CONNECTIVITY.register(name, strategy, replace)


def _require_function(encode: object) -> None:
    if not callable(encode) or isgeneratorfunction(encode):
        raise InputError(f"an encoding is a function that calls formula.add and does not yield, not {encode!r:.60}")


def _encode_count(
    title: str, encode: Callable[[Formula, Cardinality], object], formula: Formula, count: Cardinality
) -> None:
    with _guarded(title, formula):
        encode(formula, count._replace(literals=list(count.literals)))


def _encode_colour(
    title: str, encode: Callable[[ColourSubgraph], Separate | None], lazy: bool, subgraph: ColourSubgraph
) -> "_LazyClauses | None":
    with _guarded(title, subgraph.formula):
        separate = encode(subgraph)
        if lazy and not callable(separate):
            raise InputError("it is lazy, so it must return the function that adds clauses later")
        if callable(separate) and not lazy:
            raise InputError("it returns a function, so it must be registered with lazy=True")
    return _LazyClauses(title, subgraph, separate) if callable(separate) else None


class _LazyClauses:
    """Calls a lazy plugin, and makes sure that the search gets on."""

    def __init__(self, title: str, subgraph: ColourSubgraph, separate: Separate) -> None:
        self.subgraph = subgraph
        self.added = 0
        self._title = title
        self._separate = separate
        self._positions: dict[frozenset[int], int] = {}

    def separate(self, coloured: set[int]) -> bool:
        if len(list(self.subgraph.components(coloured))) < 2:
            return False
        formula = self.subgraph.formula
        start, variables = len(formula.clauses), formula.variables
        with _guarded(self._title, formula):
            self._separate(set(coloured))
            if formula.variables != variables:
                raise InputError("it made variables while adding clauses lazily; make them all beforehand")
        added = {frozenset(clause): position for position, clause in enumerate(formula.clauses[start:], start)}
        if all(self._stands_before(start, clause) for clause in added):
            raise InputError(f"{self._title}: it added no new clause against the pieces {sorted(coloured)!s:.200}")
        self._positions |= added
        formula.reasons[start:] = map(_written_out, formula.reasons[start:])
        self.added += len(formula.clauses) - start
        return True

    def _stands_before(self, start: int, clause: frozenset[int]) -> bool:
        """Having been added is not enough: a worker drops its lazy clauses between one cube and the next."""
        position = self._positions.get(clause, start)
        return position < start and frozenset(self.subgraph.formula.clauses[position]) == clause


def _written_out(reason: Reason) -> Reason:
    """As plain JSON, so that the plugin cannot change it afterwards."""
    if isinstance(reason, tuple):
        reason = weighted_sum([(bound, 1) for bound in reason if bound is not None])
    plain: Reason = json.loads(json.dumps(reason, default=list))
    return plain


@contextmanager
def _guarded(title: str, formula: Formula) -> Iterator[None]:
    clauses, declarations = len(formula.clauses), len(formula.declarations)
    with blaming(title):
        yield
        formula.expect(0)
        if len(formula.clauses) != len(formula.reasons):
            raise InputError("it must add each clause with formula.add(clause, reason)")
        formula.clauses[clauses:] = _well_formed(formula.clauses[clauses:], formula)
        _require_writable([*formula.reasons[clauses:], *formula.declarations[declarations:]])


def _well_formed(added: list[Clause], formula: Formula) -> list[Clause]:
    try:
        clauses: list[Clause] = [tuple(clause) or (formula.false,) for clause in added]
    except TypeError:
        raise InputError("it added a clause that is not a list of literals") from None
    for literal in chain.from_iterable(clauses):
        if type(literal) is not int:
            raise InputError(f"it added a clause with {literal!r:.40}, but a literal is an int")
        if not 0 < abs(literal) <= formula.variables:
            raise InputError(
                f"it added a clause with {literal}, but the variables are 1 to {formula.variables}; "
                "new ones come from formula.define or formula.fresh"
            )
    return clauses


def _require_writable(reasons: list[Reason]) -> None:
    for reason in reasons:
        names_a_rule = isinstance(reason, dict) and isinstance(reason.get("rule"), str)
        if not (reason is None or isinstance(reason, tuple) or names_a_rule):
            raise InputError(f'a reason is a tuple of bounds, a dict with a "rule", or None, not {reason!r:.60}')
    try:
        json.dumps(reasons, default=list)
    except (TypeError, ValueError) as error:
        raise InputError(f"it gave a reason or a definition that cannot be written as JSON ({error})") from None
