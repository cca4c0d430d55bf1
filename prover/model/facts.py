"""Facts, the sums that can be made of them, and comparisons. None has a value until a solver has run.

Python lets a class say what each operator does to it. Here every one either means what it does in mathematics, with
true as 1 and false as 0, or else raises an InputError. None is left to Python's default, which would quietly give a
plain value, and so state another rule than the user meant.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn, Protocol

from ..constraints.literals import Linear, Literal
from ..constraints.sums import RELATIONS, Compared, Relation
from ..errors import InputError
from ..integers import plain

MAX_WEIGHT = 10**12
MAX_EXPONENT = 200
ITSELF = -1
"""In the place of a literal's value, it marks a term that is an integer variable."""
NUMPY_OPERATORS: Mapping[str, Callable[..., Any]] = {
    "add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "negative": operator.neg,
    "less": operator.lt, "less_equal": operator.le, "greater": operator.gt, "greater_equal": operator.ge,
    "equal": operator.eq, "not_equal": operator.ne, "invert": operator.invert, "absolute": operator.abs,
    "floor_divide": operator.floordiv, "remainder": operator.mod,
}  # fmt: skip


class Owner(Protocol):
    """The model that a fact belongs to."""

    def fact(self, literal: Literal) -> Fact: ...

    def fact_for(self, comparison: Comparison) -> Fact: ...

    def applied(self, function: str, operands: Sequence[Sum]) -> Sum: ...

    def may_be_undefined(self, total: Sum) -> bool: ...


def _refused(reason: str) -> Callable[..., NoReturn]:
    def refuse(*operands: object) -> NoReturn:
        raise InputError(reason)

    return refuse


def _applied(function: str, on_numbers: Callable[..., int], *operands: object) -> Sum:
    sums = list(map(as_sum, operands))
    model = Sum([(1, each) for each in sums]).model
    if model is not None:
        return model.applied(function, sums)
    try:
        return Sum([], on_numbers(*(each.collected().constant for each in sums)))
    except ZeroDivisionError:
        raise InputError("a number is divided by 0") from None


class Expression:
    """A Fact, a Sum or a Comparison."""

    __slots__ = ("model",)
    model: Owner | None
    """None if it is made of plain numbers alone."""

    def __add__(self, other: object) -> Sum:
        return Sum([(1, as_term(self)), (1, as_term(other))])

    __radd__ = __add__

    def __sub__(self, other: object) -> Sum:
        return Sum([(1, as_term(self)), (-1, as_term(other))])

    def __rsub__(self, other: object) -> Sum:
        return as_term(other) - self

    def __mul__(self, factor: object) -> Sum:
        if isinstance(factor, Expression):
            return _applied("product", operator.mul, self, factor)
        return Sum([(as_number(factor, "a weight"), as_term(self))])

    __rmul__ = __mul__

    def __floordiv__(self, divisor: object) -> Sum:
        return _applied("quotient", operator.floordiv, self, divisor)

    def __rfloordiv__(self, dividend: object) -> Sum:
        return as_sum(dividend) // self

    def __mod__(self, divisor: object) -> Sum:
        return _applied("remainder", operator.mod, self, divisor)

    def __rmod__(self, dividend: object) -> Sum:
        return as_sum(dividend) % self

    def __divmod__(self, divisor: object) -> tuple[Sum, Sum]:
        return self // divisor, self % divisor

    def __rdivmod__(self, dividend: object) -> tuple[Sum, Sum]:
        return divmod(as_sum(dividend), self)

    def __abs__(self) -> Sum:
        return _applied("absolute", abs, self)

    def __pow__(self, exponent: object) -> Sum:
        if isinstance(exponent, Expression) or not 0 <= (times := as_number(exponent, "an exponent")) <= MAX_EXPONENT:
            raise InputError(f"an exponent must be a plain number from 0 to {MAX_EXPONENT}")
        if times < 2:
            return self * times + (1 - times)
        root = self ** (times // 2)
        return root * root * self if times % 2 else root * root

    def __pos__(self) -> Sum:
        return self * 1

    def __neg__(self) -> Sum:
        return self * -1

    def __le__(self, other: object) -> Comparison:
        return Comparison(self - other, "<=")

    def __ge__(self, other: object) -> Comparison:
        return Comparison(as_term(other) - self, "<=")

    def __lt__(self, other: object) -> Comparison:
        return self + 1 <= other

    def __gt__(self, other: object) -> Comparison:
        return self - 1 >= other

    def __eq__(self, other: object) -> Comparison:  # type: ignore[override]
        return Comparison(self - other, "==")

    def __ne__(self, other: object) -> Comparison:  # type: ignore[override]
        if isinstance(self, Fact | Comparison) and isinstance(other, Fact | Comparison):
            return self + other == 1  # it says the same, and needs no helper to choose which is the greater
        return Comparison(self - other, "!=")

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **options: Any) -> Any:
        """NumPy calls this for its own functions, and for an operator that has one of its numbers on the left."""
        if function.__name__ not in NUMPY_OPERATORS or method != "__call__" or options:
            raise InputError(f"NumPy's {function.__name__} does not apply to a fact or a sum; use the model's methods")
        if any(getattr(each, "ndim", 0) > 0 for each in operands):
            raise InputError("an array does not combine with one fact or sum; take its members one by one")
        return NUMPY_OPERATORS[function.__name__](
            *(each.item() if hasattr(each, "ndim") else each for each in operands)
        )

    __and__ = __rand__ = __or__ = __ror__ = _refused(
        "facts and comparisons are not joined by & or |; use all_of or any_of"
    )
    __xor__ = __rxor__ = _refused("facts are not joined by ^; write a != b, or use odd")
    __truediv__ = __rtruediv__ = __rshift__ = _refused(
        "a sum or a fact has no fractions; write // to round down, or multiply the other side instead"
    )
    __rpow__ = __lshift__ = __rlshift__ = __rrshift__ = __matmul__ = __rmatmul__ = _refused(
        "sums and facts take +, -, *, //, % and abs; for weights, use the model's sum, and for a table, its element"
    )
    sqrt = exp = log = rint = __rpow__  # on an array of facts, NumPy looks for methods of these names
    __index__ = __int__ = __float__ = __round__ = __floor__ = __ceil__ = __trunc__ = _refused(
        "a sum or a fact is no number until it is solved; use it as it is, or index a list with the model's element"
    )
    __len__ = __iter__ = __contains__ = _refused("one sum or fact is not a list; put it in brackets, as in [fact]")


class Fact(Expression):
    """That a vertex has a colour, as `Model.has` and `Model.flag` give it. `~fact` is its negation.

    In arithmetic it counts as 1 if it holds, and as 0 if it does not. A model makes each fact only once, so `is` tells
    whether two are the same, and they can be the keys of a dictionary.
    """

    __slots__ = ("_negation", "literal")
    model: Owner

    def __init__(self, model: Owner, literal: Literal) -> None:
        self.model = model
        self.literal = literal
        self._negation: Fact | None = None

    def __invert__(self) -> Fact:
        if self._negation is None:
            self._negation = self.model.fact(~self.literal)
        return self._negation

    def __hash__(self) -> int:
        return hash(self.literal)

    def __bool__(self) -> bool:
        raise InputError(
            "a fact is not yet true or false; write ~fact for `not`, all_of for `and` or `all`, "
            "any_of for `or` or `any`, and only_if for `if`"
        )

    def __repr__(self) -> str:
        return "<a fact>"


class Sum(Expression):
    """Whole multiples of facts, added up. Comparing it with a number or another sum gives a Comparison.

    It keeps its parts as they are, so that n additions take time in step with n, even if they use a part again.
    """

    __slots__ = ("_constant", "_parts")

    def __init__(self, parts: list[tuple[int, Fact | Sum]], constant: int = 0) -> None:
        self._parts = parts
        self._constant = constant
        self.model = None
        for _, part in parts:
            if part.model is not self.model and part.model is not None:
                if self.model is not None:
                    raise InputError(OF_ANOTHER_MODEL)
                self.model = part.model

    def collected(self) -> Linear:
        weights: dict[tuple[int, int], int] = defaultdict(int)
        constant = 0
        factors = defaultdict(int, {id(self): 1})
        sums, statements = self._contents()
        for each in sums:
            factor = factors[id(each)]
            constant += factor * each._constant
            for inner, part in each._parts:
                if isinstance(part, Sum):
                    factors[id(part)] += factor * inner
                elif part.literal.holds:
                    weights[part.literal[:2]] += factor * inner
                else:
                    weights[part.literal[:2]] -= factor * inner
                    constant += factor * inner
        if any(abs(weight) > MAX_WEIGHT for weight in weights.values()):
            raise InputError(f"a weight is over the limit of {MAX_WEIGHT:,}")
        terms = tuple([(*each, weights[each]) for each in statements if each[1] != ITSELF])
        if len(terms) == len(statements):
            return Linear(terms, constant)
        return Linear(terms, constant, tuple([(each[0], weights[each]) for each in statements if each[1] == ITSELF]))

    def _contents(self) -> tuple[list[Sum], list[tuple[int, int]]]:
        """The sums within it, each once and before all its own parts, and the statements in the order of writing."""
        finished: list[Sum] = []
        statements: dict[tuple[int, int], None] = {}
        seen = {id(self)}
        path = [(self, iter(self._parts))]
        while path:
            for _, part in path[-1][1]:
                if not isinstance(part, Sum):
                    statements[part.literal[:2]] = None
                elif id(part) not in seen:
                    seen.add(id(part))
                    path.append((part, iter(part._parts)))
                    break
            else:
                finished.append(path.pop()[0])
        return finished[::-1], list(statements)

    __invert__ = _refused("~ negates a fact or a comparison, and not a sum; write ~(total >= 1), or -total")
    __bool__ = _refused("a sum has no value yet; compare it, as in require(total <= 3)")
    __hash__ = _refused("sums cannot be put in a set, or be keys; to make them differ, use the model's differ")

    def __repr__(self) -> str:
        return "<a sum>"


class Integer(Sum):
    """An integer variable, as `Model.integer` gives it. Unlike other sums, it can be the key of a dictionary."""

    __slots__ = ()

    def __init__(self, model: Owner, variable: int) -> None:
        super().__init__([(1, Fact(model, Literal(variable, ITSELF)))])

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __repr__(self) -> str:
        return "<an integer>"


class Comparison(Expression):
    """`left <= 0`, `left == 0` or `left != 0`. `~comparison` is its negation. In a sum it counts as 0 or 1."""

    __slots__ = ("left", "relation")

    def __init__(self, left: Sum, relation: Relation) -> None:
        self.model = left.model
        self.left = left
        self.relation = relation

    def collected(self) -> Compared:
        return Compared(self.left.collected(), self.relation)

    def __invert__(self) -> Comparison | Fact:
        if self.model is not None and self.model.may_be_undefined(self.left):  # then both it and its opposite are false
            return ~self.model.fact_for(self)
        if self.relation == "<=":
            return self.left > 0
        return Comparison(self.left, "!=" if self.relation == "==" else "==")

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        raise InputError(
            "a comparison is not yet true or false; pass it to require, write a <= s <= b as two, use the model's "
            "maximum or minimum, or any_of or all_of, and ask whether two facts are the same one with `is`"
        )

    def __repr__(self) -> str:
        return "<a comparison>"


OF_ANOTHER_MODEL = "a fact belongs to another model; make it again with the model that the rule is for"


def as_term(value: Any) -> Fact | Sum:
    if isinstance(value, Fact | Sum):
        return value
    if not isinstance(value, Comparison):
        return Sum([], as_number(value, "a number in a sum"))
    if value.model is None:
        comparison = value.collected()
        return Sum([], int(RELATIONS[comparison.relation](comparison.total.constant, 0)))
    return value.model.fact_for(value)


def as_sum(value: Any) -> Sum:
    term = as_term(value)
    return term if isinstance(term, Sum) else Sum([(1, term)])


def is_boolean(value: Any) -> bool:
    """Python's own, or NumPy's."""
    return isinstance(value, bool) or (getattr(value, "ndim", None) == 0 and value.dtype == bool)


def as_number(value: Any, what: str) -> int:
    """For arithmetic, in which a Boolean counts as 0 or 1."""
    return int(value) if is_boolean(value) else whole(value, what)


def whole(value: Any, what: str) -> int:
    number = plain(value)
    if type(number) is not int:
        advice = "; multiply through to clear fractions" if isinstance(value, float) else ""
        if isinstance(value, Expression):
            advice = "; to compare two sums, write require(first == second)"
        raise InputError(f"{what} must be a whole number, not {value!r:.40}{advice}")
    return number
