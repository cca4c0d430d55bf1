"""A refutation as Lean source: the boxes, then their steps in parts that each keep the kernel's memory small."""

from collections.abc import Iterator, Mapping, Sequence

from .boxes import Fact, Space
from .limits import MAX_BYTES, at_most
from .refuting import Costs
from .syntax import inline, packed, raw
from .webs import connected_colours, links

PAGE_BITS = 8_192
PART_WORK = 3_000  # merges


def replay(space: Space, facts: Sequence[Fact], webs_sound: str) -> str:
    """Proves `refuted : ¬ ∃ x, problem.Solution x`. `webs_sound` names the lemma that checks the webs."""
    width = space.everything.bit_length()
    at_most(MAX_BYTES, len(facts) * width // 4, "the problem is impossible, but its refutation takes {} bytes")
    per_page = max(PAGE_BITS // max(width, 1), 1)
    pages = [packed(width, [f.box for f in facts[at : at + per_page]]) for at in range(0, len(facts), per_page)]
    used = 1 + max((fact.numbers[0] for fact in facts if fact.step == "cut"), default=-1)
    webs = [
        f"⟨{colour}, {raw(space.bits(range(space.problem.vertices), colour))}, "
        f"{inline(f'({raw(shift)}, {raw(starts)})' for shift, starts in links(space, colour))}⟩"
        for colour in connected_colours(space)[:used]
    ]
    text = [
        f"noncomputable def webs : List Web := {inline(webs)}\n",
        f"noncomputable def book : Book :=\n  {_book(pages)}\n",
        f"noncomputable def box : Nat → Nat := book.box {raw(width)} {raw(per_page)}\n",
        f"theorem known0 : Known problem webs box (nat_lit 0) := .start ({webs_sound} (by decide +kernel))\n",
    ]
    places = {fact: place for place, fact in enumerate(facts)}
    done = 0
    for part in _parts(space, facts):
        steps = ",\n  ".join(_step(fact, places, space.problem.vertices) for fact in part)
        start, done = done, done + len(part)
        text += [
            f"noncomputable def steps{done} : List Step := [\n  {steps}]\n",
            f"theorem known{done} : Known problem webs box {raw(done)} :="
            f" known{start}.extend steps{done} (by decide +kernel)\n",
        ]
    return "\n".join(
        [*text, f"theorem refuted : ¬ ∃ x, problem.Solution x := known{done}.finish (by decide +kernel)\n"]
    )


def _book(pages: Sequence[int]) -> str:
    if len(pages) == 1:
        return f"(Book.page {raw(pages[0])})"
    return f"(Book.fork {_book(pages[::2])}\n  {_book(pages[1::2])})"


def _parts(space: Space, facts: Sequence[Fact]) -> Iterator[Sequence[Fact]]:
    costs, start, work = Costs(space), 0, 0
    for stop, fact in enumerate(facts, 1):
        work += costs.of(fact)
        if work >= PART_WORK or stop == len(facts):
            yield facts[start:stop]
            start, work = stop, 0


def _step(fact: Fact, places: Mapping[Fact, int], vertices: int) -> str:
    cited = [places[each] for each in fact.premises]
    numbers = [*fact.numbers, *cited]
    if fact.step == "resolve":
        hints = cited[0]
        for vertex, place in zip(fact.numbers, cited[1:], strict=True):
            hints = (hints * vertices + vertex) * places[fact] + place
        numbers = [len(fact.numbers), hints]
    return f"Step.{fact.step} {' '.join(map(raw, numbers))}"
