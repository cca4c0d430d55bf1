"""Finding the recurrence of a count, with the evidence that the checker needs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import mul
from random import Random
from typing import Any

from flint import fmpz, fmpz_mod_poly_ctx, fmpz_poly

from ..checker.family import Family
from ..checker.formula import in_turn
from ..checker.sequences import Recurrent, Value
from ..checker.transfer import Transfer

MARGIN = 12  # terms that a recurrence must predict, beyond those that fix it
WEIGHT_BITS = 29


def recurrence_of(
    family: Family, short: Sequence[Value], transfers: Sequence[Transfer], report: Callable[[str], None]
) -> tuple[Recurrent, dict[str, Any]]:
    counts, polynomial = _counts_and_polynomial(transfers, report)
    start = next(power for power, coefficient in enumerate(polynomial) if coefficient != 0)
    polynomial = polynomial[start:]
    coefficients = [-each for each in reversed(polynomial[:-1])]
    strands: list[Iterator[Value]] = [
        islice(Recurrent(own, coefficients).values(), strand.repeats, None)
        for strand, own in zip(family.strands, counts, strict=True)
    ]
    denominator = fmpz_poly(polynomial[::-1]).inflate(len(strands))
    known = len(short) + len(strands) * (start + len(polynomial))
    terms = [value or 0 for value in islice(in_turn(short, strands), known)]
    return _shortest(terms, denominator), {"start": start, "polynomial": polynomial}


def _counts_and_polynomial(
    transfers: Sequence[Transfer], report: Callable[[str], None]
) -> tuple[list[list[int]], list[int]]:
    """Each strand's first counts, and the least polynomial that takes all the vectors to 0.

    A random combination of the vectors' entries is all but sure to have that one as its own least polynomial.
    """
    random, weights = Random(0), list[list[int]]()
    counts, combined, next_try = [list[int]() for _ in transfers], list[int](), MARGIN
    each_length = zip(*(transfer.vectors() for transfer in transfers), strict=True)
    while True:
        vectors = next(each_length)
        weights = weights or [[1 + random.getrandbits(WEIGHT_BITS) for _ in vector] for vector in vectors]
        combined.append(sum(sum(map(mul, own, vector)) for own, vector in zip(weights, vectors, strict=True)))
        for own, transfer, vector in zip(counts, transfers, vectors, strict=True):
            own.append(transfer.value(vector))
        if len(combined) >= next_try:
            if (polynomial := _least_polynomial(combined)) is not None:
                return counts, polynomial
            report(f"looking for a recurrence: its order is over {(len(combined) - MARGIN) // 2:,}")
            next_try += max(next_try // 16, 4)


def _least_polynomial(terms: Sequence[int]) -> list[int] | None:
    """Lowest power first, if there are terms enough to tell. It is found modulo primes, until they change nothing."""
    known, modulus = list[int](), 1
    most_bits = len(terms) + 2 * max(terms).bit_length() + 128  # far more than a true one can have
    for prime in filter(lambda number: fmpz(number).is_probable_prime(), range(2**62 - 1, 2**61, -2)):
        residues = list(map(int, fmpz_mod_poly_ctx(prime).minpoly([term % prime for term in terms]).coeffs()))
        if 2 * (len(residues) - 1) + MARGIN > len(terms) or modulus.bit_length() > most_bits:
            break
        if len(residues) > len(known):  # modulo an unlucky prime, it is shorter
            known, modulus = [0] * len(residues), 1
        if len(residues) == len(known):
            inverse, half = pow(modulus, -1, prime), prime // 2
            digits = [((new - old) * inverse + half) % prime - half for old, new in zip(known, residues, strict=True)]
            if not any(digits):
                return known
            known = [old + modulus * digit for old, digit in zip(known, digits, strict=True)]
            modulus *= prime
    return None


def _shortest(terms: list[int], denominator: fmpz_poly) -> Recurrent:
    """The generating function in its lowest terms gives the shortest recurrence, and where that begins."""
    numerator = fmpz_poly(terms).mul_low(denominator, len(terms))
    common = numerator.gcd(denominator)
    numerator, denominator = numerator // common, denominator // common
    constant, *rest = map(int, denominator.coeffs())
    coefficients = [-each * constant for each in rest]  # the constant is 1 or −1
    return Recurrent(terms[: max(numerator.degree() + 1, len(coefficients), 1)], coefficients)


def generating_function(counts: Recurrent) -> tuple[list[int], list[int]]:
    """The numerator and the denominator of the sum of each term times x to its position."""
    denominator = [1, *(-each for each in counts.coefficients)]
    numerator = fmpz_poly(list(counts.terms)).mul_low(fmpz_poly(denominator), len(counts.terms))
    return list(map(int, numerator.coeffs())), denominator


def term_of(counts: Recurrent, position: int) -> int:
    """A power of x, reduced by the recurrence's polynomial, says how to combine the last terms."""
    if position < len(counts.terms):
        return counts.terms[position]
    start = len(counts.terms) - len(counts.coefficients)
    modulus, power = fmpz_poly([*(-each for each in reversed(counts.coefficients)), 1]), fmpz_poly([1])
    for digit in f"{position - start:b}":
        power = (power * power).left_shift(int(digit)) % modulus
    return int(sum(map(mul, power.coeffs(), counts.terms[start:])))
