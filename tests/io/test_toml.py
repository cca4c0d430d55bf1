"""TOML problem files, and the examples."""

import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import strategies as st

from near_valid import assert_read_or_refused, mostly, with_slips
from oracle import all_solutions
from paths import EXAMPLES
from prover import InputError, balanced_grid, load
from prover.draw import figures
from prover.draw.shapes import Texts
from prover.draw.terminal import draw_one
from prover.io.solution_text import solution_from
from prover.io.toml_file import read_toml

COUNTS = {"rectangle": 86, "shape_from_sums": 1, "both_connected": 20, "map": 648, "stars": 7}
COUNTS |= {"cheapest_cover": 265, "round_trip": 3, "trominoes": 1, "killer": 1, "jigsaw": 1}
SQUARE = "rows = 2\ncolumns = 2\n"


def test_every_example_is_run():
    assert {file.stem for file in EXAMPLES.glob("*.toml")} == COUNTS.keys()


@pytest.mark.parametrize("name", COUNTS)
def test_examples(cli, name):
    answer = cli("count", EXAMPLES / f"{name}.toml", "--json").json
    assert (answer["count"], answer["certified"]) == (COUNTS[name], True)


def test_the_balanced_grid():
    text = 'rows = 6\ncolumns = 6\nconnected = "black"\ncount.black = { rows = 3, columns = 3 }'
    assert read_toml(text) == balanced_grid(6, 3)


@pytest.mark.parametrize(
    ("text", "colours", "predicate"),
    [
        ("count.black.rows = [2, 1]", 2, lambda a, b, c, d: (a + b, c + d) == (2, 1)),
        ('count.white.columns = ["?", { max = 1 }]', 2, lambda a, b, c, d: b + d >= 1),
        ("count.black.rows = { 2 = 0 }", 2, lambda a, b, c, d: c + d == 0),
        ("count.black.rows = { min = 1 }", 2, lambda a, b, c, d: a + b and c + d),
        ("count.1.total = { min = 1, max = 2 }", 2, lambda *x: sum(x) in (1, 2)),
        ('regions = "BA/AA"\ncount.black.regions = [0, 2]', 2, lambda a, b, c, d: (a, b + c + d) == (0, 2)),
        ('regions = "BA/AA"\ncount.black.regions.A = 1', 2, lambda a, b, c, d: b + c + d == 1),
        ('givens = "#?/.o"', 2, lambda a, b, c, d: (a, d) == (1, 0)),
        ('forbid = "#/o"', 2, lambda a, b, c, d: a <= c and b <= d),
        ('connected = "white"', 2, lambda *x: x not in ((0, 1, 1, 0), (1, 0, 0, 1))),
        ('connected = "white"\nadjacency = "king"', 2, lambda *x: True),
        ('colors = 3\ndiffer = "rows"', 3, lambda a, b, c, d: a != b and c != d),
        ('colours = 3\ndiffer = "neighbors"', 3, lambda a, b, c, d: {a, d}.isdisjoint({b, c})),
        ('colours = 3\nregions = "A./.A"\ndiffer = ["regions"]', 3, lambda a, b, c, d: a != d),
        ('colours = ["p", "q", "r"]\nsymbols.R = "r"\ngivens = "R./1."', 3, lambda a, b, c, d: (a, c) == (2, 1)),
    ],
)
def test_whole_solution_sets(text, colours, predicate):
    expected = [[[*x[:2]], [*x[2:]]] for x in product(range(colours), repeat=4) if predicate(*x)]
    assert all_solutions(read_toml(SQUARE + text)) == expected


def test_a_hole_counts_for_nothing():
    problem = read_toml('givens = ".x."\ndiffer = "rows"\ncount.white.total = 1')
    assert (all_solutions(problem), problem.legend.hole) == ([[[0, 2, 1]], [[1, 2, 0]]], 2)


def test_a_map():
    problem = read_toml(
        'connected = "black"\nneighbours.b = ["a", "c"]\nneighbours.d = []\ngivens.d = "white"\n'
        'regions.ends = ["a", "c"]\ncount.black.regions = 2'
    )
    assert (problem.legend.vertex_names, all_solutions(problem)) == (("b", "d", "a", "c"), [[1, 0, 1, 1]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SQUARE + 'conected = "black"', "unknown key 'conected'; did you mean 'connected'"),
        (SQUARE + "[count.black]\ncolums = 1", "count.black: unknown key 'colums'; did you mean 'columns'"),
        (SQUARE + "count.black.total = { mim = 1 }", "did you mean 'min'"),
        (SQUARE + '[count.black]\nrows = 1\nconnected = "black"', "move it above"),
        ('[neighbours]\na = ["b"]\ndiffer = "neighbours"', "move it above"),
        (SQUARE + "[count]\nrows = 1", r"such as \[count.black\]"),
        (SQUARE + "count.red.rows = 1", "no colour 'red'"),
        (SQUARE + "count.black.rows = [1, 1, 1]", "has 3 counts, but needs 2"),
        (SQUARE + "count.black.rows = true", "a count is a whole number"),
        (SQUARE + "count.black.rows = -1", "a count is a whole number"),
        (SQUARE + "count.black.regions = 1", "no regions"),
        (SQUARE + 'differ = "row"', "did you mean 'rows'"),
        (SQUARE + 'givens = "..."', "givens: the drawing has 1 rows of 3"),
        (SQUARE + 'givens = "../.!"', "'!' stands for no colour"),
        (SQUARE + "connected = true", "no colour True"),
        (SQUARE + "rows = 3\n", "not valid TOML.*line 3"),
        ("rows = 2", "give the board's size"),
        ("rows = 1000000\ncolumns = 1000000", "over the limit"),
        ('rows = 2\nneighbours.a = ["b"]', "rows is for boards"),
        ('neighbours.a = ["a"]', "its own neighbour"),
        ('neighbours.Spain = []\ngivens.spain = "black"', "did you mean 'Spain'"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_toml(text)


KEYS = ["title", "colours", "givens", "regions", "differ", "count", "connected", "adjacency", "symbols", "forbid"]
WORDS = st.sampled_from(["black", "rows", "regions", "neighbours", "total", "min", "a", "", "?", "#x/.o", "a\nb", "1"])
VALUES = st.recursive(
    st.integers(-1, 3) | st.booleans() | st.just(1.5) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


VALID_FILES = [
    {"rows": 2, "columns": 2, "connected": "black", "count": {"black": {"rows": 1, "total": {"min": 1}}}},
    {"givens": "#x/.o", "regions": "AA/BB", "differ": ["regions"], "forbid": "##", "adjacency": "king"},
    {"rows": 1, "columns": 3, "colours": ["a", "black"], "symbols": {"A": "a"}, "givens": "A.."},
    {"neighbours": {"a": ["b"]}, "colours": 3, "differ": "neighbours", "givens": {"a": 1}, "regions": {"r": ["a"]}},
]


def as_file(keys):
    return "".join(f"{key} = {as_toml(value)}\n" for key, value in keys.items())


@st.composite
def files_with_a_key_changed(draw):
    """A valid file in which one key is dropped, or is given any value, or is given its value in another file."""
    keys = dict(draw(st.sampled_from(VALID_FILES)))
    key = draw(st.sampled_from([*KEYS, "neighbours", "rows", "columns"]))
    keys.pop(key, None)
    if draw(st.booleans()):
        keys[key] = draw(VALUES)
    elif key in (other := draw(st.sampled_from(VALID_FILES))):
        keys[key] = other[key]
    return as_file(keys)


FILES_IN_ANY_ORDER = st.one_of([st.permutations(list(keys.items())) for keys in VALID_FILES]).map(dict).map(as_file)
MISTYPED_FILES = with_slips(FILES_IN_ANY_ORDER, st.sampled_from(' \n012#.x/"=[]{},é'))


@pytest.mark.parametrize("files", [files_with_a_key_changed(), MISTYPED_FILES], ids=["a key changed", "mistyped"])
def test_any_file_is_read_or_refused_in_one_line(files):
    def read(text):
        assert read_toml(text).colours > 0

    assert_read_or_refused(mostly(files, st.text(max_size=30)), read, examples=300)


DIGIT_NAMES = """
colours = ["1", "2", "3", "4"]
differ = ["rows", "columns", "regions"]
regions = "AAAC/ACCC/BBDD/BBDD"
givens = "...3/...1/.2../...."
"""


@pytest.mark.parametrize(
    "rule",
    [
        'givens = "{0}./.{1}"',
        'forbid = "{0}{1}"',
        "count.{0}.total = 1",
        "connected = {value}",
        "connected = [{value}]",
        'symbols.Z = {value}\ngivens = "Z./.."',
    ],
)
def test_a_digit_that_names_a_colour_means_it(rule):
    by_digit = 'colours = ["1", "2", "3"]\n' + rule.format("1", "3", value=1)
    by_number = "colours = 3\n" + rule.format("0", "2", value=0)
    assert read_toml(SQUARE + by_digit) == read_toml(SQUARE + by_number)


def test_digits_name_colours_on_a_map():
    problem = read_toml('colours = ["1", "2"]\nneighbours.a = ["b"]\ngivens.a = 1')
    printed = "\n".join(draw_one(problem, [0, 1]))
    assert problem.domains == {0: (0,)}
    assert solution_from(printed, problem) == solution_from("a=1, b=2", problem) == [0, 1]


@pytest.mark.parametrize("rule", ['givens = "0./.."', "connected = 0", "count.0.total = 1"])
def test_a_colour_that_a_digit_names_does_not_go_by_its_number(rule):
    with pytest.raises(InputError, match="no colour"):
        read_toml(SQUARE + 'colours = ["1", "2"]\n' + rule)


def test_digits_are_drawn_and_typed_by_name_but_json_has_numbers(cli):
    Path("p.toml").write_text(DIGIT_NAMES)
    printed = cli("prove", "p.toml").out
    (rows,) = cli("prove", "p.toml", "--json").json["solutions"]
    typed = "/".join("".join(str(value + 1) for value in row) for row in rows)
    drawn = ["".join(filter(str.isdigit, line)) for line in printed.splitlines() if "│" in line]
    assert printed.startswith("read as a 4×4 board: 4 colours, 3 givens, 4 regions\n")
    assert (rows[0][3], "/".join(filter(None, drawn))) == (2, typed)
    for solution in (typed, json.dumps(rows)):
        assert cli("verify", "p.toml", solution, "--json").json["verdict"] == "valid"
    assert "no colour 0" in cli("verify", "p.toml", typed.replace("4", "0")).err
    assert "no colour 0" in cli("prove", "p.toml", "--fix", "r1c1=0").err


def test_a_picture_shows_digits_by_name():
    problem = read_toml('colours = ["1", "2"]\nrows = 1\ncolumns = 2')
    texts = [shape for shape in figures.draw(problem, [[[1, 0]]]).shapes if isinstance(shape, Texts)]
    assert [text.words for text in sorted(texts, key=lambda text: text.at)] == ["2", "1"]


def test_names_in_two_normal_forms_are_one():
    text = 'colours = ["é", "b"]\n[neighbours]\n"é" = ["x"]\n"e\\u0301" = "y"\n[givens]\n"e\u0301" = "e\u0301"'
    problem = read_toml(text)
    assert (problem.legend.vertex_names, problem.edges) == (("é", "x", "y"), ((0, 1), (0, 2)))
    assert (problem.domains, problem.origin.read_as) == ({0: (0,)}, "a map: 3 places, 2 borders, 2 colours")


EXTREME_VALUES = {
    "deep key": ".a" * 50_000 + " = 1",
    "deep list": " = " + "[" * 100 + "]" * 100,
    "deeper list": " = " + "[" * 5000 + "]" * 5000,
    "hexadecimal": " = 0x" + "f" * 5000,
    "decimal": " = " + "9" * 5000,
    "long text": ' = "' + "z" * 100_000 + '"',
}


@pytest.mark.parametrize("value", EXTREME_VALUES)
@pytest.mark.parametrize("key", ["colours", "adjacency", "connected", "differ", "count.black.rows", "givens"])
def test_an_extreme_value_gets_one_short_line(key, value):
    Path("p.toml").write_text(SQUARE + key + EXTREME_VALUES[value])
    with pytest.raises(InputError, match=r"^p\.toml.{1,300}$"):
        load("p.toml")


@pytest.mark.parametrize(
    "text",
    [
        'givens = "x../..."\nregions = "ABB/AAB"\n[count.black]\nregions = [1, 3]',
        'givens = "x../..."\ncages = "ABB/AAB"\n[count.black]\ncages = [1, 3]',
        'givens = "x../..."\nregions = "xAA/BBA"\n[count.black]\nregions = [3, 1]',
    ],
)
def test_areas_are_in_the_order_of_their_drawing_whatever_the_holes(text):
    assert len(all_solutions(read_toml(text))) == 2


def test_a_place_in_two_spellings_is_refused_unless_each_has_a_line():
    text = '[neighbours]\nSpain = ["France", "Andorra"]\nFrance = ["andorra"]\nAndorra = []\n'
    with pytest.raises(InputError, match="'andorra' and 'Andorra' look like one name"):
        read_toml(text)
    assert read_toml(text + "andorra = []").vertices == 4


def test_a_board_says_how_many_colours_it_has():
    assert read_toml("rows = 2\ncolumns = 3").origin.read_as == "a 2×3 board: 2 colours"
