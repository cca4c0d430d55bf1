"""Finding the strands that a run of strips falls into."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..checker.family import Family, Strand, Strip


class Fit(NamedTuple):
    short: int
    """How many strips are left out of the strands."""
    turns: int
    """How many strands there are meant to be."""
    strands: tuple[Strand, ...]
    """There are fewer if a strip is not the one before it in its strand, with a block put in."""
    reach: int
    """How many of the strips, from the first, agree with it."""

    def family(self, strips: Sequence[Strip], first: int, colours: int) -> Family:
        return Family(first, colours, tuple(strips[: self.short]), self.strands)


def fits_of(strips: Sequence[Strip], least_short: int = 0) -> Iterator[Fit]:
    """Each way to read them as a family, that has some strips left over to be tested on. The simplest come first."""
    for defining in range(least_short + 2, len(strips)):
        for turns in range(1, (defining - least_short) // 2 + 1):
            yield _fit(strips, defining - 2 * turns, turns)


def _fit(strips: Sequence[Strip], short: int, turns: int) -> Fit:
    strands: list[Strand] = []
    for position in range(short + turns, len(strips)):
        number, turn = divmod(position - short, turns)
        if number == 1 and (strand := _strand(strips[position - turns], strips[position])):
            strands.append(strand)
        elif number == 1 or strands[turn].strip(number) != strips[position]:
            return Fit(short, turns, tuple(strands), position)
    return Fit(short, turns, tuple(strands), len(strips))


def _strand(shorter: Strip, longer: Strip) -> Strand | None:
    """None unless the longer is the shorter with a block put in."""
    old, new = shorter.columns, longer.columns
    alike = next((i for i, (one, other) in enumerate(zip(old, new, strict=False)) if one is not other), len(old))
    start, block, ending = old[:alike], new[alike : alike + len(new) - len(old)], old[alike:]
    if start + block + ending != new or (block and block[0].before != block[-1].after):
        return None
    repeats = 0
    while block and start[-len(block) :] == block and len(start + ending) > len(block):
        start, repeats = start[: -len(block)], repeats + 1
    return Strand(start, block, ending, repeats, shorter.constant, longer.constant - shorter.constant)


def with_longer_blocks(family: Family, times: int) -> Family:
    """The same problems in so many times as many strands, each with so many blocks in one."""
    strands = []
    for number in range(times):
        for start, block, ending, repeats, constant, step in family.strands:
            whole, odd = divmod(repeats + number, times)
            longer = start + block * odd, block * times, ending
            strands.append(Strand(*longer, whole, constant + number * step, times * step))
    return Family(family.first, family.colours, family.short, tuple(strands))
