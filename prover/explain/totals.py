"""The words that both kinds of page with a sum use."""

from .grammar import figure
from .sums import Span

CHECKED = (
    "<footer>Before this page was written, a separate routine checked these weights and totals against the rules, "
    "in whole numbers.</footer>"
)


def how_many(least: int, most: int, step: int = 1, ceiling: int | None = None) -> str:
    """`ceiling` is the most that there could be under no rule."""
    if least == most:
        return f"exactly {figure(least)}"
    if step > 1:
        return remainder(least, step)
    if least <= 0:
        return f"at most {figure(most)}"
    return f"at least {least}" if ceiling is not None and most >= ceiling else f"from {least} to {most}"


def remainder(number: int, modulus: int) -> str:
    left = number % modulus
    if modulus == 2:
        return "an odd number" if left else "an even number"
    return f"{left} more than a multiple of {modulus}" if left else f"a multiple of {modulus}"


def total(span: Span, other: Span, modulus: int | None) -> str:
    """What is known of one total, as far as that parts it from the other."""
    if modulus is not None:
        return remainder(span.least or 0, modulus)
    if span.least == span.most:
        return f"exactly {figure(span.least)}"
    return f"at most {figure(span.most)}" if span.is_below(other) else f"at least {figure(span.least)}"


def conclusion(one: Span, other: Span, modulus: int | None) -> str:
    both = f"{total(one, other, modulus)} and {total(other, one, modulus)}"
    return f"<h2>Conclusion</h2><p>The same total cannot be both <b>{both}</b>. So there is no solution.</p>{CHECKED}"
