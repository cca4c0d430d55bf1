"""Each genre's whole solution set, against a direct statement of its rules."""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import prover
import puzzle_rules
import shading_rules
from paths import FROZEN
from prover.model.board import Board
from prover.puzzles.catalogue import known_genres
from prover.puzzles.stating import puzzle, typed_puzzle

GENRES = known_genres()
SIZES = [(1, 1), (1, 5), (4, 1), (2, 2), (2, 5), (3, 3), (6, 2), *[(3, 4), (4, 3)] * 4]
ROUNDS = int(os.environ.get("PROVER_TEST_ROUNDS", "1"))


def listed(problem):
    return sorted(prover.solutions(problem, time_limit=60))


def test_every_genre_has_a_statement_of_its_rules():
    assert GENRES.keys() == shading_rules.GENRES.keys() | {rules.__name__ for rules in puzzle_rules.GENRES}


@pytest.mark.parametrize("genre", shading_rules.GENRES)
def test_whole_solution_sets_of_shading_puzzles(genre):
    (invent, quality), chance, sizes = shading_rules.GENRES[genre], Random(genre), set()
    for height, width in SIZES:
        every = shading_rules.shadings(height, width)
        flags, body, solved = invent(chance, chance.choice([each for each in every if getattr(each, quality)]))
        url = f"{genre}/{flags}{width}/{height}/{body}"
        expected = sorted(each.rows for each in every if solved(each))
        assert listed(puzzle(url)) == expected, url  # a list, so a solution found twice fails too
        sizes.add(len(expected))
    assert len(sizes) >= 3, "the boards are too alike to show much"


def as_answer(solution):
    """In the form that puzzle_rules has."""
    if not isinstance(solution, dict):
        return puzzle_rules.frozen(solution)
    parts = []
    for name, part in solution.items():
        if name == "cells":
            parts.append(puzzle_rules.frozen(part))
        elif name in ("regions", "rectangles"):
            parts.append(frozenset(frozenset(each["cells"] if name == "rectangles" else each) for each in part))
        else:
            parts.append(frozenset(part))
    return parts[0] if len(parts) == 1 else tuple(parts)


def assert_solutions_are(expected, problem, text):
    found = [as_answer(each) for each in prover.solutions(problem, time_limit=60)]
    assert Counter(found) == Counter(expected), text  # so a solution that is found twice fails too


@pytest.mark.parametrize("rules", puzzle_rules.GENRES, ids=lambda rules: rules.__name__)
def test_whole_solution_sets(rules):
    chance, sizes = Random(rules.__name__), set()
    for size in puzzle_rules.GENRES[rules] * ROUNDS:
        text, expected = rules(chance, *size)
        assert_solutions_are(expected, typed_puzzle(text, rules.__name__), text)
        sizes.add(len(expected))
    assert len(sizes) >= 2 and max(sizes) > 1, "the boards are too alike to show much"


@pytest.mark.slow
@pytest.mark.parametrize("conventions", [["fill"], ["wild"], ["fill", "wild"]])
def test_the_other_conventions_of_numberlink(conventions):
    chance, solved = Random(0), 0
    for size in puzzle_rules.MIDDLING * 5:
        text, expected = puzzle_rules.numlin(chance, *size, **dict.fromkeys(conventions, True))
        assert_solutions_are(expected, typed_puzzle(text, "numlin", convention=conventions), text)
        solved += bool(expected)
    assert solved >= 3


@pytest.mark.parametrize(
    "rows", ["...... 122..1", "...... 1.22.1", "...... 1..221", ".... 1..1", "... 121 .2.", ".... 12.1 .2.."]
)
def test_the_taut_lemma_loses_no_path_that_bends_round_another(rows):
    upright = rows.split()
    for grid in (upright, upright[::-1], list(zip(*upright, strict=True)), list(zip(*upright[::-1], strict=True))):
        problem = typed_puzzle("\n".join(map(" ".join, grid)), "numlin")
        expected = [as_answer(each) for each in prover.solutions(problem.without_implied())]
        assert expected
        assert_solutions_are(expected, problem, grid)


@pytest.mark.parametrize(
    ("url", "convention", "usual", "other"),
    [
        ("numlin/3/2/1j1", "fill", 4, 1),
        ("numlin/2/1/1.", "wild", 0, 1),
        ("shakashaka/2/2/", "blank", 1, 2),
        ("nurimisaki/2/1/..", "blank", 0, 1),
    ],
)
def test_an_answer_names_its_convention_and_offers_the_other(cli, url, convention, usual, other):
    answer = cli("count", url, "--json").json
    assert answer["count"] == usual
    assert any("as on puzz.link" in note and f"--convention {convention}" in note for note in answer["notes"])
    answer = cli("count", url, "--convention", convention, "--json").json
    assert answer["count"] == other
    assert cli("check", answer["certificate"], "--problem", url).status != 0
    assert cli("check", answer["certificate"], "--problem", url, "--convention", convention).status == 0


def test_the_flags_that_add_a_rule():
    tours = [loop for loop in puzzle_rules.loops(4, 4) if len(loop) == 16]
    assert_solutions_are(tours, puzzle("slither/f/3/3/"), "the loop visits every corner")
    assert_solutions_are(tours, puzzle("mashu/f/4/4/"), "the loop visits every cell")
    small = [each for each in map(as_answer, prover.solutions("fillomino/3/2/")) if max(map(len, each)) <= 3]
    assert_solutions_are(small, puzzle("fillomino/t/3/2/"), "no region has four cells")
    # The middle of a ring is shaded, and the last column of this Country Road is a room.
    assert [prover.count(url).count for url in ("yajilin/3/3/", "yajilin/o/3/3/")] == [5, 4]
    assert [prover.count(url).count for url in ("country/3/2/a0h", "country/e/3/2/a0h")] == [2, 3]


@pytest.mark.parametrize("size", [(2, 2), (2, 7), (3, 3), (3, 6), (4, 4), (5, 4)])
def test_planarity_loses_no_yin_yang(size):
    plain = Board(*size)
    for colour in ("black", "white"):
        plain.connected(colour)
        for square in plain.windows(2, 2):
            plain.forbid(square, colour)
    expected = sorted(prover.solutions(plain, planarity=False))
    assert expected
    assert sorted(prover.solutions(f"yinyang/{size[1]}/{size[0]}/")) == expected


@pytest.mark.parametrize("url", ["nurikabe/5/4/7x3", "nurikabe/5/5/i4l9t2", "nurikabe/4/4/lbo"])
def test_the_walks_in_nurikabe_lose_no_solution(url):
    problem = puzzle(url)
    rules = [each for each in problem.constraints if each.label or isinstance(each, prover.Connected)]
    assert len(rules) < len(problem.constraints)
    assert listed(problem) == listed(replace(problem, constraints=rules)) != []


@pytest.mark.parametrize(
    ("url", "solution"),
    [
        ("kurodoko/3/1/2h", [[0, 0, 1]]),
        ("kurodoko/3/1/3h", [[0, 0, 0]]),
        ("nurikabe/3/3/1m1", None),
        ("nurikabe/3/3/j1j", [[1, 1, 1], [1, 0, 1], [1, 1, 1]]),
        ("tapa/3/3/j8j", [[1, 1, 1], [1, 0, 1], [1, 1, 1]]),
        ("cave/3/3/j1j", [[1, 1, 1], [1, 0, 1], [1, 1, 1]]),
        ("lits/4/1/0", [[1, 1, 1, 1]]),
        ("lits/8/1/20", None),
    ],
)
def test_verdicts_are_certified(url, solution):
    answer = prover.unique(puzzle(url))
    assert (answer.verdict, list(answer.solutions)) == (("unique", [solution]) if solution else ("impossible", []))
    assert answer.certified
    assert prover.check(answer.certificate, puzzle(url))
    assert any("trusted" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("url", "rows", "reason"),
    [
        ("hitori/2/1/11", [[0, 0]], "the number 1 in row 1"),
        ("kurodoko/3/1/2h", [[0, 0, 0]], "the view from the 2 at r1c1"),
        ("nurikabe/3/2/1k", [[0, 1, 1], [1, 1, 1]], "the 2×2 square at r1c2"),
        ("nurikabe/3/1/2h", [[0, 1, 1]], "the island of the 2 at r1c1"),
        ("heyawake/3/1/oi", [[0, 0, 0]], "the run over two walls from r1c1 to r1c3"),
        ("aqre/4/1/0g", [[1, 1, 1, 1]], "the run from r1c1 to r1c4"),
        ("tapa/2/2/2i", [[0, 1], [0, 0]], "the clue 2 at r1c1"),
        ("lits/4/1/0", [[1, 1, 1, 0]], "one tetromino in the room at r1c1"),
        ("creek/1/1/1i", [[0]], "the corner at r1c1"),
        ("cave/3/3/o", [[0, 0, 0], [0, 1, 0], [0, 0, 0]], "r2c2"),
    ],
)
def test_verify_names_the_broken_rule(url, rows, reason):
    answer = prover.verify(puzzle(url), rows)
    assert answer.verdict == "invalid"
    assert reason in answer.reason


def test_a_draft_is_mended_from_the_command_line(cli):
    draft = "https://puzz.link/p?kurodoko/3/1/g2g"
    answer = cli("unique", draft, "--json").json
    assert (answer["verdict"], sorted(answer["solutions"])) == ("multiple", [[[0, 0, 1]], [[1, 0, 0]]])
    answer = cli("unique", draft, "--fix", "r1c1=1", "--json").json
    assert (answer["verdict"], answer["certified"], answer["solutions"]) == ("unique", True, [[[1, 0, 0]]])


EARLIER_MODELS = {
    "1-cave": ("cave/3/3/5j2i", "cave/3/3/4j2i"),
    "1-kurodoko": ("kurodoko/3/3/2j4i", "kurodoko/3/3/2j3i"),
    "1-lits": ("lits/4/4/94g0f0", "lits/4/4/94g000"),
    "1-yin-yang": ("yinyang/3/3/i06", "yinyang/3/3/i03"),
}


@pytest.mark.parametrize("name", EARLIER_MODELS)
def test_a_certificate_of_an_earlier_model_verifies_and_says_how_to_tie_it_again(name):
    folder = FROZEN / name
    link, another = EARLIER_MODELS[name]
    tied = prover.check(folder, link)
    assert prover.check(folder) and not tied
    assert "Another release stated it" in tied.reason and "ask the question again" in tied.reason
    again = prover.prove(link, out="again").certificate
    assert prover.check(again, link)
    assert prover.check(again, another).reason == "problem.json: it is about another problem"
