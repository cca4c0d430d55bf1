"""The three kinds of page: a solution, a tree of cases, and an unsatisfiable core with no tree."""

from collections.abc import Iterable

from ..flat.problem import Colouring, Problem
from .board import board_shape, printed_colours
from .cases import Cases
from .core import Core
from .core_section import core_artist, core_section
from .drawing import Artist, Snapshot, key_to_marks
from .markup import FOUND, bullets, document, notes, roomy_panel, text
from .names import Names
from .rulebook import Rulebook
from .tree import Case

MOST_RULES_IN_VIEW = 12
MOST_COLUMNS_OF_A_NARROW_BOARD = 8


def solution_page(problem: Problem, colouring: Colouring) -> str:
    drawing = Artist(problem).draw(Snapshot(dict(enumerate(colouring))), "A solution")
    return _page(problem, "has a solution", [_puzzle(problem), "<h2>A solution</h2>", roomy_panel(drawing, FOUND)])


def tree_page(problem: Problem, core: Core, tree: Case) -> str:
    """The tree must have been replayed against the core's problem."""
    cases, names = Cases(core.problem, core_artist(problem, core)), Names(problem)
    key = key_to_marks(names.colour(1), names.colour(0), has_separators=bool(Rulebook(names).connectivity()))
    if tree.split is None:
        plan = "No guessing is needed: the rules lead straight to a dead end, where one of them cannot be kept."
        conclusion = "Each step was forced, and they end in a broken rule."
        outline = ""
    else:
        plan = (
            "Suppose that there were a solution. We colour the cells that the rules force, and when we need more to "
            "go on, we split into two cases and follow both. Every case either splits again or reaches a dead end, "
            f"where a rule cannot be kept. There are <b>{tree.leaves} dead ends</b> in all."
        )
        conclusion = f"Each split covers every possibility, and all {tree.leaves} branches have reached a dead end."
        nested_lists = cases.outline(tree.split)
        outline = f"<details><summary>All the cases at a glance</summary><nav>{nested_lists}</nav></details>"
    parts = [
        _puzzle(problem),
        core_section(problem, core),
        f"<h2>Why it cannot be done</h2><p>{plan}</p>{key}{outline}",
        cases.sections(tree),
        f"<h2>Conclusion</h2><p>{conclusion} So there is no solution.</p>",
        "<footer>Before this page was written, a separate routine checked each step, split and symmetry "
        "against the rules.</footer>",
    ]
    return _page(problem, "has no solution", parts)


def core_page(problem: Problem, core: Core, why_no_tree: str) -> str:
    """The checker must have accepted a refutation of the core's problem."""
    footer = (
        f"<footer>This page shows what clashes, but no step-by-step argument: {why_no_tree}. "
        "A solver proved that the marked set has no solution, and prover's checker verified that proof.</footer>"
    )
    return _page(problem, "has no solution", [_puzzle(problem), core_section(problem, core), footer])


def _page(problem: Problem, verdict: str, parts: Iterable[str]) -> str:
    shape = board_shape(problem)
    return document(problem, shape, verdict, "wide" if shape[1] > MOST_COLUMNS_OF_A_NARROW_BOARD else "narrow", parts)


def _puzzle(problem: Problem) -> str:
    """The section that shows the board and states its rules."""
    artist = Artist(problem)
    names = Names(problem)
    task = f"Make each cell {names.colour(1)} or {names.colour(0)}" if artist.shaded else "Fill in every cell"
    paragraphs = [
        f"<p>{text(task)}, keeping to these rules.</p>",
        _rules(Rulebook(names)),
        "<p>Cells are named by row and column: r1c2 is in row 1, column 2.</p>",
        *notes(problem),
    ]
    drawing = artist.draw(Snapshot(printed_colours(problem)), "The puzzle")
    return "<h2>The puzzle</h2>" + roomy_panel(drawing, "".join(paragraphs))


def _rules(rulebook: Rulebook) -> str:
    """The full list of rules is folded away if it is long, or if the genre says the same in a few words."""
    genre = rulebook.genre()
    counts_and_differs = rulebook.counts_and_differs()
    connectivity = rulebook.connectivity()
    in_full = bullets(counts_and_differs + connectivity)
    if len(counts_and_differs) <= MOST_RULES_IN_VIEW and not genre:
        return in_full
    in_brief = bullets(genre or connectivity)
    return f"{in_brief}<details><summary>The rules one by one</summary>{in_full}</details>"
