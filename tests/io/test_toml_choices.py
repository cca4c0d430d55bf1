"""Weights, sums, objectives, tilings and loops in TOML files."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import strategies as st

import prover
from near_valid import assert_read_or_refused, mostly
from oracle import all_solutions
from paths import EXAMPLES
from prover import InputError
from prover.io.toml_file import read_toml

SQUARE = "rows = 2\ncolumns = 2\n"
WIDE = "rows = 2\ncolumns = 3\n"
MAP = 'neighbours = { a = ["b", "c"], b = ["c", "d"], c = "d" }\n'
WEIGHTS = "weights = [[1, 2], [-3, 1_000_000_000]]"
NUMBERS = 'colours = ["-1", "2", "5"]\n'
VALUES = (-1, 2, 5)


@pytest.mark.parametrize(
    ("text", "colours", "predicate"),
    [
        (f"[count.black]\n{WEIGHTS}\ntotal.max = -1", 2, lambda a, b, c, d: a + 2 * b - 3 * c + 10**9 * d <= -1),
        (f"[count.white]\n{WEIGHTS}\nrows = [2, -3]", 2, lambda *x: x == (1, 0, 0, 1)),
        (
            f"[[count.black]]\n{WEIGHTS}\ntotal.min = 2\n[[count.black]]\ntotal = 1",
            2,
            lambda *x: x in ((0, 1, 0, 0), (0, 0, 0, 1)),
        ),
        (NUMBERS + "sum.rows = [1, -2]", 3, lambda a, b, c, d: {a, b} == {0, 1} and c == d == 0),
        (NUMBERS + "sum.total = { min = 14 }", 3, lambda *x: sum(VALUES[each] for each in x) >= 14),
    ],
)
def test_weighted_counts_and_sums(text, colours, predicate):
    expected = [[[*x[:2]], [*x[2:]]] for x in product(range(colours), repeat=4) if predicate(*x)]
    assert all_solutions(read_toml(SQUARE + text)) == expected


def test_weights_on_a_map_and_round_a_hole():
    on_map = read_toml('neighbours.a = "b"\ncount.black = { weights = { a = 2, b = 3 }, total = 3 }')
    with_hole = read_toml('givens = ".x."\ncount.black = { weights = [[2, 3, 3]], total = 3 }')
    assert (all_solutions(on_map), all_solutions(with_hole)) == ([[0, 1]], [[[0, 2, 1]]])


def in_brief(solution):
    """Each edge or tile as its cells, numbered in reading order on a board three wide, or as its places."""
    (objects,) = solution.values()
    parts = [each["cells"] if isinstance(each, dict) else each for each in objects]
    return " ".join(sorted("".join(v if isinstance(v, str) else str(3 * v[0] + v[1]) for v in part) for part in parts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WIDE + 'tiling.pieces = "##"', ["01 25 34", "03 12 45", "03 14 25"]),
        (WIDE + 'tiling = { pieces = "#/#", turns = false }', ["03 14 25"]),
        (
            WIDE + 'tiling = { pieces = { L = "###/#..", o = "#" }, flips = false, copies.L = 1 }',
            ["0 1 2345", "0123 4 5"],
        ),
        (WIDE + 'packing.pieces = "###"', ["", "012", "012 345", "345"]),
        (WIDE + 'packing = { pieces = ["###"], copies.max = 1 }', ["", "012", "345"]),
        (WIDE + 'tiling.pieces = "pentominoes"', []),
        ('givens = "x../..x"\ntiling.pieces = "##"', ["12 34"]),
        (WIDE + "[loop]", ["01 03 12 25 34 45", "01 03 14 34", "12 14 25 45"]),
        (WIDE + 'loop.through = "all"', ["01 03 12 25 34 45"]),
        (WIDE + 'loop.through = "R1C1"', ["01 03 12 25 34 45", "01 03 14 34"]),
        (WIDE + 'path = { from = "r1c1", to = "r2c3", moves = "knight" }', ["05"]),
        (WIDE + 'path = { from = "r1c1", to = "r1c3", moves = [[1, 1], [1, -1]] }', ["04 24"]),
        (MAP + 'path = { from = "a", to = "d", through = ["b"] }', ["ab bc cd", "ab bd", "ac bc bd"]),
    ],
)
def test_tilings_and_loops(text, expected):
    assert sorted(map(in_brief, prover.solutions(read_toml(text)))) == expected


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        (SQUARE + 'objective = "black"', 0, 4),
        (SQUARE + "objective = { black = [[1, 2], [-3, 4]], white = 1 }", 0, 8),
        (MAP + 'differ = "neighbours"\ncolours = 3\nobjective.0 = { a = 1, b = 3, c = 9, d = 1 }', 2, 9),
        (WIDE + 'objective = "loop"\n[loop]', 4, 6),
        (WIDE + 'objective = "tiles"\npacking.pieces = "##"', 0, 3),
        (WIDE + 'tiling.pieces = { I = "###", o = "#" }\nobjective.tiles = { I = 5, o = -1 }', -6, 10),
        ((EXAMPLES / "round_trip.toml").read_text(), 80, 95),
        ((EXAMPLES / "cheapest_cover.toml").read_text(), 5, 31),
    ],
)
def test_an_objective_needs_no_colour(text, least, most, cli):
    Path("p.toml").write_text(text)
    answers = [cli(command, "p.toml", "--json").json for command in ("minimise", "maximise")]
    assert [(each["value"], each["certified"]) for each in answers] == [(least, True), (most, True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SQUARE + "objective.black = [[1, 2]]", "weights for 1 rows, but the board has 2"),
        (SQUARE + "objective.black = [[1, 2], [3]]", "row 2 has 1 weights"),
        (SQUARE + "objective.black = 0.5", "multiply through"),
        (SQUARE + "objective.blak = 1", "no colour 'blak'"),
        (SQUARE + "objective = 3", "name what to count"),
        (SQUARE + "count.black.weights = 2", "counts nothing"),
        (SQUARE + "sum.rows = 1", "named by numbers"),
        (MAP + "objective.black = { a = 1 }", "no weight for 'b'"),
        (MAP + "objective.loop.a.b = 1\n[loop]", "no length between 'a' and 'c'"),
        (MAP + "objective.loop.a.d = 1\n[loop]", "no edge between"),
        (MAP + "objective.loop = { a.b = 1, b.a = 2 }\n[loop]", "two lengths"),
        (MAP + 'tiling.pieces = "##"', "for boards"),
        (MAP + 'loop.moves = "knight"', "for boards"),
        (SQUARE + 'objective = "black"\n[loop]', 'its objective is "loop"'),
        (SQUARE + '[loop]\nobjective = "loop"', "move it above"),
        (SQUARE + "[loop]\n[path]", "not both"),
        (SQUARE + "loop = true", r"headed \[loop\]"),
        (SQUARE + 'loop.through = ["r3c1"]', 'from "r1c1" to "r2c2"'),
        (SQUARE + 'path.from = "r1c1"', "both its ends"),
        (SQUARE + "[tiling]", "pieces: write a drawing"),
        (SQUARE + 'tiling = { pieces = "##", turns = "no" }', "true or false"),
        (SQUARE + 'tiling = { pieces = { domino = "##" }, copies.domnio = 1 }', "did you mean 'domino'"),
        ('givens = "#./.."\ntiling.pieces = "##"', "mark a hole with x"),
    ],
)
def test_an_error_says_what_to_write(text, message):
    with pytest.raises(InputError, match=message):
        read_toml(text)


def test_any_values_give_a_problem_or_a_clear_error():
    odd = st.sampled_from(["1", "-1", "true", "[]", "{}", '""', "[[]]", "[1]", "{ a = 1 }", "1.5", "2020-01-01"])

    @st.composite
    def files(draw):
        lines = draw(
            st.sampled_from(
                [
                    {"tiling.pieces": '{ L = "##/#." }', "tiling.copies": "2", "objective.tiles": "{ L = 2 }"},
                    {"path.from": '"r1c1"', "path.to": '"r2c2"', "path.moves": "[[0, 1]]", "objective.path": "1"},
                    {"loop.through": '["r1c1"]', "loop.moves": '"king"', "objective": '"loop"'},
                    {"count.black.weights": "[[1, 2], [3, 4]]", "count.black.rows": "3", "objective.white": "2"},
                ]
            )
        )
        return SQUARE + "".join(f"{key} = {draw(mostly(st.just(value), odd))}\n" for key, value in lines.items())

    assert_read_or_refused(files(), read_toml, examples=150)
