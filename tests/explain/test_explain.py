import json
import os
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle import all_colourings
from pages import HOSTILE, Elements, words_of
from prover import Board, CertificationError, Connected, Count, Differ, InputError, Problem, balanced_grid, prove
from prover.draw.palette import INK
from prover.explain import explain, question, search
from prover.explain.bits import Bits, singleton
from prover.explain.bounds import bounds_of
from prover.explain.building import Builder, find_tree
from prover.explain.core import conditions, keeping, minimal_core
from prover.explain.inference import Budget
from prover.explain.propagation import Propagator
from prover.explain.replay import check_looser, replay, replay_steps
from prover.explain.tree import Broken, Case, CutOff, Forced, Gap, Need, Severed, Split
from prover.flat.grid import ADJACENCIES, grid_edges, turns_and_flips
from prover.model.builder import trusted_lemma
from prover.puzzles.stating import puzzle
from prover.solve.cores.removable import Removable

SUDOKU = "sudoku:531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


@cache
def grid_tree(n, k):
    return find_tree(balanced_grid(n, k))


def cases_of(case):
    yield case
    if isinstance(case.end, Split):
        yield from cases_of(case.end.first)
        yield from cases_of(case.end.second)


def altered(case, change):
    """Each tree that differs from this one in one case, as `change` proposes."""
    yield from change(case)
    if isinstance(case.end, Split):
        for side in ("first", "second"):
            for child in altered(getattr(case.end, side), change):
                yield replace(case, end=replace(case.end, **{side: child}))


def each_step(kind, change):
    def changes(case):
        for place, step in enumerate(case.steps):
            if isinstance(step, kind):
                for forged in change(step):
                    yield replace(case, steps=(*case.steps[:place], forged, *case.steps[place + 1 :]))

    return changes


def each_end(kind, change):
    return lambda case: [replace(case, end=end) for end in change(case.end)] if isinstance(case.end, kind) else []


def with_holes(step):
    return [replace(step, separator=tuple(set(step.separator) - {cell})) for cell in step.separator]


# The search


@pytest.mark.parametrize(("n", "k", "most"), [(4, 2, 3), (5, 2, 4), (5, 3, 12), (6, 2, 4), (6, 3, 40)])
def test_impossible_grids_have_small_trees_that_replay(n, k, most):
    replay(balanced_grid(n, k), grid_tree(n, k))
    assert grid_tree(n, k).leaves <= most


def test_the_search_is_deterministic():
    assert find_tree(balanced_grid(5, 3)) == grid_tree(5, 3)


def test_the_tree_for_six_uses_symmetry_and_separators():
    cases = list(cases_of(grid_tree(6, 3)))
    assert any(isinstance(case.end, Split) and case.end.symmetries for case in cases)
    assert {type(step) for case in cases for step in case.steps} >= {Forced, Gap}
    assert {type(case.end) for case in cases} == {Split, Broken, Severed}


@pytest.mark.slow
@pytest.mark.parametrize(("n", "k", "number"), [(4, 3, 12), (5, 4, 88), (6, 4, 3632)])
def test_the_inferences_lose_no_solution(n, k, number):
    """Infer all that can be after every choice, with every other row first, and see what is left standing."""
    bits = Bits(balanced_grid(n, k))
    propagator = Propagator(bits, bounds_of(bits), Budget())
    rows = [*range(1, n, 2), *range(0, n, 2)]
    order = [row * n + column for row in rows for column in range(n)]

    def survivors(assignment):
        if assignment is None:
            return
        undecided = bits.undecided(assignment)
        cell = next((cell for cell in order if singleton(cell) & undecided), None)
        if cell is None:
            yield tuple(colour for _, colour in bits.statements(assignment))
            return
        for colour in (0, 1):
            choice = bits.painted(singleton(cell), colour)
            yield from survivors(propagator.propagate(assignment | choice, choice))

    found = set(survivors(propagator.propagate(bits.given)))
    assert len(found) == number
    assert all(map(bits.problem.is_solution, found))


@st.composite
def boards(draw):
    """Small boards with any counts, differs, givens and connected colours, and perhaps a hole, a hub and flags."""
    rows, columns = draw(st.sampled_from([(1, 5), (2, 3), (2, 4), (3, 3)]))
    size = rows * columns
    cell, colour = st.integers(0, size - 1), st.integers(0, 1)
    edges = grid_edges(rows, columns, draw(st.sampled_from(["orthogonal", *ADJACENCIES])))
    domains = dict.fromkeys(range(size), (0, 1)) | draw(st.dictionaries(cell, st.tuples(st.integers(0, 2)), max_size=3))
    domains |= {size: (draw(colour),), size + 1: (3, 4)}
    edges += [(v, size) for v in draw(st.lists(cell, max_size=3))]
    statement = st.tuples(cell, colour) | st.tuples(cell, st.just(1))

    @st.composite
    def count(draw):
        is_, is_not = draw(st.lists(statement, min_size=1, max_size=6)), draw(st.lists(statement, max_size=2))
        label = draw(st.sampled_from(["", "", "the clue"]))
        is_ += draw(st.lists(st.tuples(st.just(size + 1), st.integers(3, 4)), max_size=int(bool(label))))
        least = draw(st.integers(0, len(is_)))
        return Count(is_, is_not, least, draw(st.sampled_from([None, least, least + 1])), label)

    differ = st.builds(Differ, st.lists(cell, min_size=2, max_size=2, unique=True))
    rules = draw(st.lists(count() | differ, min_size=2, max_size=5))
    rules += map(Connected, draw(st.sampled_from([(1,), (0,), (0, 1), ()])))
    return Problem(size + 2, 5, edges, rules, (rows, columns), domains, helpers=2)


def test_a_random_board_has_a_tree_exactly_when_it_has_no_solution():
    reached = Counter()

    @settings(max_examples=120)
    @given(boards())
    def check(problem):
        tree = find_tree(problem)
        assert (tree is None) == bool(all_colourings(problem))
        if tree is None:
            reached["possible"] += 1
            return
        replay(problem, tree)
        reached["impossible"] += 1
        if tree.steps or tree.split:
            reached["more than a contradiction"] += 1

    check()
    assert reached["possible"] >= 20
    assert reached["impossible"] >= 20
    assert reached["more than a contradiction"] >= 5


@pytest.mark.slow
def test_each_inference_on_a_random_board_replays_and_holds_in_every_solution():
    reached = Counter()

    @settings(max_examples=200)
    @given(boards())
    def check(problem):
        builder = Builder(search.Search(problem), {})
        trail = []
        builder.propagator.propagate(builder.bits.given, trail=trail)
        steps = [builder.step(each.before, each.reason, each.implied).part for each in trail if each.implied]
        known = replay_steps(problem, {v: frozenset(problem.domain(v)) for v in range(problem.vertices)}, steps)
        solutions = all_colourings(problem)
        assert all(colour in known[v] for each in solutions for v, colour in enumerate(each))
        if solutions:  # only then would a step that excludes too much be noticed
            reached.update({type(step) for step in steps})

    check()
    assert reached[Forced] >= 20
    assert reached[Gap] >= 3
    assert reached[CutOff] >= 3


# The replay

FORGERIES = {
    "a step left out": lambda case: [
        replace(case, steps=case.steps[:place] + case.steps[place + 1 :]) for place in range(len(case.steps))
    ],
    "an extra assumption": lambda case: [replace(case, assumed=(*case.assumed, (12, 0), (12, 1)))],
    "the other colour forced": each_step(Forced, lambda s: [replace(s, literals=[(v, 1 - c) for v, c in s.literals])]),
    "no rule cited": each_step(
        Forced, lambda s: [replace(s, constraints=cited) for cited in ((), (10,), (11,), (-1,))]
    ),
    "a second gap": each_step(Gap, with_holes),
    "a gap with one side": each_step(Gap, lambda s: [replace(s, needs=s.needs[:1]), replace(s, needs=s.needs[:1] * 2)]),
    "a hole in the wall": each_end(Severed, with_holes),
    "a wall through open cells": each_end(Severed, lambda e: [replace(e, separator=tuple(set(range(25)) - {0}))]),
    "a wall against the free colour": each_end(Severed, lambda e: [replace(e, colour=0)]),
    "an empty need": each_end(Severed, lambda e: [replace(e, needs=(Need((), e.needs[0].constraint), e.needs[1]))]),
    "a split cut short": each_end(Split, lambda e: [Broken((rule,)) for rule in range(11)]),
    "a step of no known kind": each_step(Forced, lambda s: [None, SimpleNamespace(literals=s.literals)]),
    "no ending": each_end(object, lambda e: [None]),
    "one case twice": each_end(Split, lambda e: [replace(e, second=e.first), replace(e, first=e.second)]),
    "a symmetry left out": each_end(Split, lambda e: [replace(e, symmetries=())] if e.symmetries else []),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_forged_and_incomplete_trees_are_rejected(name):
    problem, forged = balanced_grid(5, 3), list(altered(grid_tree(5, 3), FORGERIES[name]))
    assert forged
    for tree in forged:
        with pytest.raises(CertificationError, match="failed its replay"):
            replay(problem, tree)


@pytest.mark.parametrize("rules", [{"connect": "none"}, {"adjacency": "king"}, {"adjacency": "torus"}])
def test_a_tree_is_rejected_for_a_possible_relative(rules):
    with pytest.raises(CertificationError):
        replay(balanced_grid(6, 3, **rules), grid_tree(6, 3))


def mirror_trick(*rules, image=(1, 0), domains=None, edges=()):
    """Cell 0 is not black, so "by symmetry" nor is cell 1; but one of them must be."""
    size = len(image)
    problem = Problem(size, 2, edges, [Count([(0, 1), (1, 1)], min=1), *rules], (1, size), domains or {})
    first = Case(((0, 1),), (), Broken((1,)))
    return problem, Case((), (), Split(0, 1, (image,), first, Case(((0, 0), (1, 0)), (), Broken((0,)))))


def test_a_symmetry_must_keep_the_rules_the_givens_and_the_edges():
    never = [Count([(0, 1)], max=0), Count([(1, 1)], max=0)]
    replay(*mirror_trick(*never))
    for fault, forged in {
        "changes the rules": mirror_trick(never[0]),
        "not a permutation": mirror_trick(*never, image=(1, 1)),
        "changes what is known": mirror_trick(*never, image=(1, 0, 3, 2), domains={2: [1]}),
        "changes which cells touch": mirror_trick(*never, image=(1, 0, 2), edges=[(1, 2)]),
    }.items():
        with pytest.raises(CertificationError, match=fault):
            replay(*forged)


def test_a_symmetry_must_keep_the_assumptions():
    def turned(end):
        return [replace(end, symmetries=tuple(map(tuple, turns_and_flips((5, 5)))))]

    tree = grid_tree(5, 3)
    forged = replace(tree, end=replace(tree.end, first=next(iter(each_end(Split, turned)(tree.end.first)))))
    with pytest.raises(CertificationError, match="changes what is known"):
        replay(balanced_grid(5, 3), forged)


def test_a_separator_shows_nothing_unless_the_colour_is_needed_beyond_it():
    rules = [Count([(2, 1), (3, 1)], min=1), Connected(1)]
    problem = Problem(4, 2, grid_edges(1, 4), rules, (1, 4), {1: [0]})
    known = {v: frozenset(problem.domain(v)) for v in range(4)}
    assert replay_steps(problem, known, [CutOff(1, (1,), Need((2, 3), 0), (0,))])[0] == {0}
    for need, cell in ((Need((2,), 0), 0), (Need((2,)), 0), (Need((0,)), 2), (Need((2, 3), 0), 3), (Need((0,), 1), 2)):
        with pytest.raises(CertificationError):
            replay_steps(problem, known, [CutOff(1, (1,), need, (cell,))])


def test_rules_taken_together_must_leave_no_way_out():
    clauses = [Count([(0, a), (1, b)], min=1) for a, b in product((0, 1), repeat=2)]
    problem = Problem(2, 2, (), clauses, (1, 2))
    replay(problem, Case((), (), Broken((0, 1, 2, 3))))
    for three in combinations(range(4), 3):
        with pytest.raises(CertificationError):
            replay(problem, Case((), (), Broken(three)))


def test_a_core_may_only_loosen_the_problem():
    problem = balanced_grid(4, 3)
    check_looser(problem.narrowed({0: [1]}), problem)
    for tighter in (problem.narrowed({0: [1]}), balanced_grid(4, 2), replace(problem, edges=())):
        with pytest.raises(CertificationError):
            check_looser(problem, tighter)


def test_no_page_is_written_for_a_wrong_tree(monkeypatch, forked):
    monkeypatch.setattr(question, "find_tree", lambda problem: Case((), (), Broken((0,))))
    with pytest.raises(CertificationError):
        explain(balanced_grid(4, 2), "page.html")
    assert not Path("page.html").exists()


# Cores


@pytest.mark.parametrize(
    "problem",
    [
        balanced_grid(6, 4).narrowed({0: [1], 1: [0], 7: [0], 12: [0], 20: [1], 35: [1]}),
        puzzle("hitori/4/4/1122112233443344"),
        puzzle("kurodoko/5/5/g3i5j2i9i4h2i"),
    ],
    ids=["givens", "hitori", "kurodoko"],
)
def test_the_core_is_minimal(problem):
    def is_possible(each):
        return prove(each, certificate=False).verdict == "possible"

    every = conditions(problem)
    core = minimal_core(every, lambda kept: keeping(problem, every, kept), is_possible)
    assert core.minimal
    assert 0 < len(core.kept) < len(every)
    assert not is_possible(core.problem)
    assert all(is_possible(keeping(problem, every, set(core.kept) - {each})) for each in core.kept)


def test_a_set_is_not_called_minimal_when_the_solver_gave_up():
    givens = tuple(Removable("", "", freed=((cell, (0, 1)),)) for cell in (0, 1))
    core = minimal_core(givens, lambda kept: balanced_grid(2), lambda problem: None)
    assert (core.kept, core.minimal) == (givens, False)


def test_givens_that_play_no_part_are_left_out(cli):
    fixes = [word for fix in ("r1c1=0", "r1c2=0", "r3c3=1", "r4c2=1") for word in ("--fix", fix)]
    assert cli("explain", "grid:4,3", *fixes, "--out", "page.html", "--json").json["leaves"] == 1
    words = words_of("page.html")
    assert "only 2 of the 4 givens" in words
    assert "Row 1 needs 3 black cells, but has room for only 2." in words
    assert "r3c3" not in words


@pytest.mark.parametrize(
    ("source", "has_tree", "sentence"),
    [
        ("hitori/4/4/1122112233443344", True, "The unshaded cells form one connected piece."),
        ("kurodoko/5/5/g3i5j2i9i4h2i", True, "The faint clues are ignored"),
        ("cave/5/5/g3i5j2i9i4h2i", True, "together with the outside"),
        ("tapa/5/5/g3i5j2i7i4h2i", True, "The faint clues are ignored"),
        ("lits/4/4/94g0f0", True, "one tetromino in the room"),
        ("yinyang/4/4/a1k3a0", True, "The white cells form one connected piece."),
        ("nurikabe/5/5/g5k2o1k9g", False, "A ? stands for an island of any size."),
        (SUDOKU, False, "r1c3 is 1"),
    ],
)
def test_puzzles_show_what_clashes(cli, source, has_tree, sentence):
    answer = cli("explain", source, "--out", "page.html", "--json").json
    assert (answer["verdict"], answer["leaves"] is not None) == ("impossible", has_tree)
    words = words_of("page.html")
    assert "What clashes" in words
    assert sentence in words
    assert ("Dead end." in words) == has_tree


def test_a_hole_is_no_given_and_no_path_crosses_it(cli):
    Path("board.toml").write_text('givens = """\n# x #\n. o .\n. o .\n"""\nconnected = "black"\n')
    assert cli("explain", "board.toml", "--out", "page.html").status == 0
    assert "impossible with its 4 givens" in words_of("page.html")
    assert "A wall of white cells cuts black r1c1 off from black r1c3." in words_of("page.html")


# Rules are data, and words are only words


def page_of(problem):
    """The number of leaves, the page's text, and its drawings."""
    leaves = explain(problem, "page.html").extra["leaves"]
    drawings = re.findall(r"<svg.*?</svg>", Path("page.html").read_text(encoding="utf-8"))
    return leaves, words_of("page.html"), drawings


@pytest.mark.parametrize("source", ["kurodoko/5/5/g3i5j2i9i4h2i", "lits/4/4/94g0f0", "nurikabe/5/5/g5k2o1k9g"])
def test_a_puzzle_with_its_constraints_reordered_still_explains(source):
    problem = puzzle(source)
    interleaved = [*problem.constraints[::-2], *problem.constraints[-2::-2]]
    leaves, words, _ = page_of(replace(problem, constraints=interleaved))
    assert (leaves is None) == (page_of(problem)[0] is None)
    assert "What clashes" in words
    assert problem.origin.puzzle.rules in words


def test_a_clue_keeps_its_constraints_when_they_move():
    def clues(problem):
        return {
            (clue.words, clue.cells): {problem.constraints[position] for position in clue.constraints}
            for clue in conditions(problem)
            if not clue.freed
        }

    problem = puzzle("tapa/5/5/g3i5j2i7i4h2i")
    assert len(clues(problem)) == 6
    assert clues(replace(problem, constraints=problem.constraints[::-1])) == clues(problem)


def test_a_puzzle_with_its_constraints_replaced_is_explained_by_the_new_ones():
    contradictory = [Count([(0, 1)], min=1), Count([(0, 1)], max=0)]
    leaves, words, _ = page_of(replace(puzzle("kurodoko/5/5/g3i5j2i9i4h2i"), constraints=contradictory))
    assert leaves == 1
    assert "The group r1c1 has 1 shaded cell, but allows none." in words
    assert "the view from" not in words.lower()


def crowded_board(label):
    """Two counts that cannot both hold, on a board that shows a clue and rooms."""
    board = Board(2, 3)
    board.regions("aab/aab")
    board.exactly(2, [(0, 0), (0, 1)], "black", label=label)
    board.at_most(1, board.rows[0], "black")
    return board.problem().with_markings(clues={0: "2"})


@pytest.mark.parametrize("label", ["the room at r1c1", "the clue 2 at r1c1", "number, view, corner", "constraint 0"])
def test_the_words_in_a_label_mean_nothing(label):
    assert conditions(crowded_board(label)) == []
    leaves, words, drawings = page_of(crowded_board("xyzzy"))
    relabelled = words.replace("Xyzzy", label.capitalize())
    assert relabelled != words
    assert page_of(crowded_board(label)) == (leaves, relabelled, drawings)


def test_a_stated_clue_is_a_clue_whatever_it_is_called():
    board = Board(2, 3)
    board.at_most(1, board.rows[0], "black")
    with board.clue("the owl", [(0, 0)]):
        board.require([(0, 0)], "black", label="its left wing")
        board.require([(0, 1)], "black", label="its right wing")
    with board.clue("the hare", [(1, 2)], home=(1, 2)):
        board.given((1, 2), "white")
        board.require([(1, 1)], "black")
    problem = board.problem()
    found = [(each.words, each.constraints, each.cells) for each in conditions(problem)]
    assert found == [("the owl", (1, 2), {0}), ("the hare", (3,), {5})]
    _, words, _ = page_of(problem)
    assert "It takes only 1 of the 2 clues" in words
    assert "The owl can be satisfied only if r1c1 and r1c2 are black." in words


def test_two_clues_with_the_same_words_stay_apart():
    board = Board(1, 4)
    for pair in (board.cells[:2], board.cells[2:]):
        with board.clue("a domino", pair):
            board.at_least(1, pair, "black")
            board.at_most(1, pair, "black")
    patterns = bounds_of(Bits(board.problem())).patterns
    assert [pattern.constraints for pattern in patterns] == [(0, 1), (2, 3)]


def test_nameless_implied_constraints_are_not_one_rule():
    board = Board(1, 4)
    with trusted_lemma(board):
        board.at_least(1, board.cells[:2], "black")
        board.at_most(1, board.cells[2:], "black")
    bounds = bounds_of(Bits(board.problem()))
    assert bounds.patterns == []
    assert [bound.constraint for bound in bounds.single] == [0, 1]


@pytest.mark.parametrize("source", ["kurodoko/5/5/g3i5j2i9i4h2i", "nurikabe/5/5/g5k2o1k9g"])
def test_renaming_in_the_legend_changes_only_words(source):
    problem = puzzle(source)
    renamed = problem.with_origin(name="xyzzy").with_legend(colour_names=("chalk", "coal"), vertex_names=("room",) * 25)
    leaves, words, drawings = page_of(renamed)
    assert "Make each cell coal or chalk" in words
    for new, old in {"xyzzy": problem.origin.name, "chalk": "unshaded", "coal": "shaded"}.items():
        words = words.replace(new, old)
    assert (leaves, words, drawings) == page_of(problem)


def test_the_text_that_is_drawn_for_a_clue_means_nothing():
    problem = puzzle("nurikabe/5/5/g5k2o1k9g")
    redrawn = problem.with_markings(clues=dict.fromkeys(problem.markings.clues, "?"))
    assert page_of(redrawn)[1] == page_of(problem)[1]


# The command and the page


def test_the_page_shows_the_whole_tree_and_needs_nothing_else(cli):
    result = cli("explain", "grid:5,3", "--out", "new/folder/page.html", "--json")
    tree, page = grid_tree(5, 3), "new/folder/page.html"
    wanted = {"verdict": "impossible", "certified": False, "certificate": None, "solutions": [], "file": page}
    assert result.status == 0
    assert result.json.items() >= (wanted | {"leaves": tree.leaves}).items()
    elements = Elements(page)
    assert elements.values("id") == [f"case-{number}" for number in range(2 * tree.leaves - 1)]
    assert set(elements.values("href")) == {f"#{each}" for each in elements.values("id")}
    assert elements.values("class").count("end") == tree.leaves
    assert elements.values("class").count("step") == sum(len(case.steps) for case in cases_of(tree))
    assert not elements.values("src")
    assert "script" not in dict(elements.found)


def test_each_link_leads_to_the_case_that_it_describes(cli):
    assert "with 12 leaves" in cli("explain", "grid:5,3", "--out", "page.html").out
    words = words_of("page.html")
    headings = set(re.findall(r"Case (\d+): suppose (.*?) <", words))
    assert len(headings) == 22
    assert set(re.findall(r"case (\d+): (.*?) <", words)) == headings


def test_a_possible_board_gets_a_solution(cli):
    answer = cli("explain", "grid:6,4", "--out", "page.html", "--json").json
    assert (answer["verdict"], answer["leaves"]) == ("possible", None)
    cells = tuple(value for row in answer["solutions"][0] for value in row)
    assert balanced_grid(6, 4).is_solution(cells)
    (dark,) = re.findall(f'<g fill="{INK}"[^>]*><path d="(.*?)"', Path("page.html").read_text(encoding="utf-8"))
    drawn = [int(y) // 20 * 6 + int(x) // 20 for x, y in re.findall(r"M(\d+) (\d+)", dark)]
    assert drawn == [cell for cell, value in enumerate(cells) if value]


def test_a_solution_shows_digits_by_their_names():
    board = Board(1, 2, colours=["7", "8", "9"])
    board.given((0, 0), "9")
    board.given((0, 1), "7")
    _, _, (_, solution) = page_of(board)
    assert re.findall(r">(\d)</text>", solution)[-2:] == ["9", "7"]


def test_a_time_limit_gives_unknown_and_no_page(cli):
    result = cli("explain", "grid:9,3", "--out", "page.html", "--time-limit", 0.2, "--json")
    assert (result.status, result.json["verdict"], result.json["file"]) == (3, "unknown", None)
    assert not Path("page.html").exists()


@pytest.mark.parametrize(("module", "limit", "value"), [(search, "WORK", 10_000), (question, "MOST_LEAVES", 5)])
def test_a_tree_too_large_to_read_is_refused(monkeypatch, forked, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(InputError, match="too large to read"):
        explain(balanced_grid(5, 3), "page.html")
    assert not Path("page.html").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["graph.json", "--out", "page.html"], "this problem is not one"),
        (["grid:60,3", "--out", "page.html"], "at most 2,500 cells"),
        (["nurikabe/3/3/1l5g", "--fix", "r1c2=0", "--out", "page.html"], "hidden colours"),
        (["grid:4,2"], "--out"),
        (["grid:4,2", "--out", "."], "directory"),
        (["grid:4,2", "--out", "graph.json/page.html"], "graph.json"),
    ],
)
def test_refusals_take_one_line(cli, arguments, message):
    Path("graph.json").write_text(json.dumps(Problem(3, 2, [(0, 1)], [Differ([0, 1, 2])]).to_json()))
    result = cli("explain", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def hostile_page(path):
    grid = balanced_grid(4, 2)
    rules = [replace(rule, label=f"{HOSTILE} {place}") for place, rule in enumerate(grid.constraints)]
    grid = grid.with_origin(name=HOSTILE, notes=(HOSTILE,)).with_legend(colour_names=(HOSTILE, HOSTILE + "2"))
    grid = grid.with_markings(clues={5: HOSTILE}, corner_clues={(1, 1): HOSTILE})
    explain(replace(grid, constraints=rules), path)


def test_text_from_the_problem_stays_text():
    hostile_page("page.html")
    assert not {"script", "img"} & dict(Elements("page.html").found).keys()
    assert HOSTILE in words_of("page.html")


# In a browser

MEASURE = """<!DOCTYPE html><iframe src="page.html" style="width: WIDTHpx; height: 700px; border: 0"></iframe><script>
onload = () => {
  const page = frames[0].document;
  const boxes = query => [...page.querySelectorAll(query)].map(e => e.getBoundingClientRect());
  page.querySelectorAll("details").forEach(each => each.open = true);
  document.body.textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    drawing: Math.min(...boxes(".panel > svg").map(box => Math.min(box.width, box.height))),
    words: Math.min(...boxes(".panel > div").map(box => box.width)),
    black: frames[0].getComputedStyle(page.querySelector("g[fill='#24292f'] > path")).fill,
    ends: boxes(".end").filter(box => box.height > 0).length,
    strangers: page.querySelectorAll("script, img").length,
  });
};
</script>"""


def chromium(page, *options):
    program = shutil.which("chromium")
    assert program, "these tests need chromium on the PATH"
    quiet = "gpu quic background-networking component-update sync"
    flags = ["--headless", "--no-first-run", f"--user-data-dir={Path('profile').resolve()}"]
    flags += [f"--disable-{name}" for name in quiet.split()]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = [program, *flags, *options, Path(page).resolve().as_uri()]
    return subprocess.run(command, capture_output=True, text=True, timeout=90, check=True).stdout


def measured(width):
    Path("frame.html").write_text(MEASURE.replace("WIDTH", str(width)))
    dom = chromium("frame.html", "--allow-file-access-from-files", "--dump-dom")
    return json.loads(re.search(r"<body>(\{.*\})", dom)[1])


@pytest.mark.browser
def test_the_page_fits_a_phone_and_a_desktop():
    leaves = explain(balanced_grid(6, 3), "page.html").extra["leaves"]
    for found in map(measured, (340, 1200)):
        assert (found["overflow"], found["ends"], found["black"]) == (0, leaves, "rgb(36, 41, 47)")
        assert found["drawing"] >= 120
        assert found["words"] >= 140


@pytest.mark.browser
def test_a_browser_shows_hostile_text_as_text():
    hostile_page("page.html")
    assert measured(340).items() >= {"strangers": 0, "overflow": 0, "ends": 3}.items()


@pytest.mark.browser
def test_the_page_prints():
    explain(balanced_grid(4, 2), "page.html")
    chromium("page.html", "--print-to-pdf=page.pdf")
    assert 1 <= len(re.findall(rb"/Type /Page\b", Path("page.pdf").read_bytes())) <= 3
