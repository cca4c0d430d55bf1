"""Files as people save them, and files that are wrong."""

import json
import pickle
import tracemalloc
from itertools import combinations
from pathlib import Path

import networkx
import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from near_valid import assert_read_or_refused, mostly, with_slips
from oracle import problems
from prover.io.solution_text import grid_from, solution_from, text_of
from prover.io.text import read_bytes
from prover.sources import EXTENSIONS, GRAPH_FORMATS, Reading, read_source

CELLS = "..8.274............6.38..52......32.1...7...4.92......78..62.1............384.5.."
ROWS = [CELLS[start : start + 9] for start in range(0, 81, 9)]
RULED = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in ROWS]
SAVINGS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "empty rows": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "a title": lambda text: "My puzzle collection\n" + text,
}


def saved(name, text, saving="plain"):
    Path(name).write_bytes(SAVINGS[saving](text).encode())
    return name


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    "text",
    [
        CELLS,
        CELLS.replace(".", "0") + " rated 2.5",
        CELLS.replace(".", "-") + ":1:" + "1" * 81,
        CELLS.replace(".", " "),
        f'id,puzzle,solution\n7,"{CELLS}",{"1" * 81}',
        ",".join(CELLS),
        "/".join(ROWS),
        "Grid 01\n" + "\n".join(ROWS),
        "#A Someone\n[Puzzle]\n" + "\n".join(ROWS) + "\n[State]\n" + "\n".join(ROWS),
        "\n".join(ROWS).replace(".", "-"),
        "\n".join(ROWS).replace(".", "x"),
        "\n".join(ROWS).replace("...", "…"),
        "\n".join(["*-----------*", *RULED[:3], "---+---+---", *RULED[3:6], "-----------", *RULED[6:]]),
        "\n".join(f"| {' | '.join(row)} |" for row in ROWS).replace("\n", "\n|---|---|\n", 1),
        "9 9\n" + "\n".join(" ".join(row) for row in ROWS).replace(".", "-"),
        "Puzzle 12,,,,,,,,\n" + "\n".join(",".join(f"{cell}.0" * (cell != ".") for cell in row) for row in ROWS),
        "\n".join(" ".join(f"{int(cell):.18e}" for cell in row.replace(".", "0")) for row in ROWS),
        *("\n".join(comma.join(row) for row in ROWS).replace(".", "") for comma in ",;\t"),
        "[" + ",\n".join(str([int(cell) for cell in row.replace(".", "0")]) for row in ROWS) + "]",
    ],
)
def test_sudoku_layouts(text, saving):
    assert prover.load(saved("puzzle.dat", text + "\n", saving), format="sudoku") == prover.sudoku(CELLS)


def full(side, high):
    return [[(r % high * (side // high) + r // high + c) % side + 1 for c in range(side)] for r in range(side)]


@pytest.mark.parametrize(("side", "high"), [(4, 2), (6, 2), (12, 3), (16, 4), (25, 5)])
def test_sudoku_sizes(side, high):
    rows = [[0 if r == c else digit for c, digit in enumerate(row)] for r, row in enumerate(full(side, high))]
    answer = prover.unique(prover.sudoku(rows))
    assert (answer.solutions, f"{side}×{side} Sudoku" in answer.statement) == ([full(side, high)], True)
    for alphabet in (
        [".123456789ABCDEFGHIJKLMNOP"]
        + [".abcdefghijklmnopqrstuvwxy"] * (side > 9)
        + [".0123456789ABCDEF"] * (side == 16)
    ):
        lines = ["".join(alphabet[digit] for digit in row) for row in rows]
        assert prover.sudoku("\n".join(lines)) == prover.sudoku("".join(lines)) == prover.sudoku(rows)
    assert prover.sudoku("\n".join(" ".join(map(str, row)) for row in rows)) == prover.sudoku(rows)


def test_a_row_of_blanks_is_not_a_ruling():
    rows = ["1.3.", "....", "2...", "...1"]
    assert prover.sudoku("\n".join(rows).replace(".", "-")) == prover.sudoku("".join(rows))
    assert prover.sudoku("\n".join(",".join(row) for row in rows).replace(".", "")) == prover.sudoku("".join(rows))


def test_a_bad_line_spoils_only_itself(cli):
    saved("many.txt", f"{CELLS}\n{CELLS[1:]} {'1' * 81}\n.2.4.4.221434321\n8{CELLS[1:]}\n")
    result = cli("unique", "many.txt", "--json")
    first, short, two, clash = result.objects
    assert (result.status, first["solutions"][0][0]) == (2, [3, 5, 8, 1, 2, 7, 4, 6, 9])
    assert (short["verdict"], "many.txt, line 2" in short["reason"], "80" in short["reason"]) == ("error", True, True)
    assert (two["verdict"], two["differences"]) == ("multiple", ["r1c1", "r1c3", "r2c1", "r2c3"])
    assert clash["reason"] == "the givens r1c1 and r1c3 are both 8 in row 1"
    checked = cli("check", "certificates/many", "--problem", "many.txt", "--json")
    assert [each["verdict"] for each in checked.objects] == ["verified", "rejected", "verified", "verified"]


def test_a_short_block_does_not_shift_the_next(cli):
    saved("blocks.txt", "\n".join([*ROWS[:8], "", *ROWS, "", *ROWS[:4], "12", *ROWS[5:]]))
    assert [each["verdict"] for each in cli("unique", "blocks.txt", "--json").objects] == ["error", "unique", "error"]


def test_pencil_marks_are_no_puzzle(cli):
    marks = [
        " ".join("127" if cell == "." and r != 4 else cell.replace(".", "3") for cell in row)
        for r, row in enumerate(ROWS)
    ]
    frame = "*" + "-" * 40 + "*"
    grid = "\n".join([frame, *(f"| {row} |" for row in marks), frame])
    result = cli("unique", saved("p.ss", "\n".join(RULED) + "\n\n" + grid), "--json")
    assert (result.json["verdict"], result.json["read_as"]) == ("unique", "a 9×9 Sudoku with 25 givens")
    assert "do not show what the givens are" in cli("unique", saved("p.ss", grid)).err


@pytest.mark.parametrize("other", [CELLS.replace(".", "o"), CELLS.replace(".", "#"), f"{CELLS} {CELLS}"])
def test_what_looks_like_a_sudoku_is_not_skipped(other):
    first, second = read_source(saved("p.txt", f"{CELLS}\n{other}\n"), Reading()).entries
    assert first() == prover.sudoku(CELLS)
    with pytest.raises(prover.InputError, match="line 2"):
        second()


def drawn(side, high, wide, bar=" | ", ruling="--+--\n"):
    """A full grid with boxes of this shape, and the lines between them."""
    rows = [list(map(str, row)) for row in full(side, high)]
    lines = [bar.join(" ".join(row[c : c + wide]) for c in range(0, side, wide)) + "\n" for row in rows]
    return ruling.join("".join(lines[r : r + high]) for r in range(0, side, high))


@pytest.mark.parametrize(("bar", "ruling"), [(" | ", "--+--\n"), ("|", ""), (" ", "=====\n"), ("   ", ""), (" ", "\n")])
@pytest.mark.parametrize(("side", "high", "wide"), [(6, 2, 3), (8, 2, 4), (12, 3, 4)])
def test_drawn_boxes_must_be_the_usual_ones(side, high, wide, bar, ruling):
    assert prover.sudoku(drawn(side, high, wide, bar, ruling)) == prover.sudoku(full(side, high))
    with pytest.raises(prover.InputError, match=f"not drawn {high} high and {wide} wide"):
        prover.sudoku(drawn(side, wide, high, bar, ruling))


@pytest.mark.parametrize(("side", "high", "symbol"), [(10, 2, "0"), (10, 2, "X"), (9, 3, "0"), (12, 3, "0")])
def test_a_symbol_that_may_be_a_digit_is_no_blank(side, high, symbol):
    written = {1: ".", side: symbol}
    text = "\n".join(" ".join(written.get(digit, str(digit)) for digit in row) for row in full(side, high))
    with pytest.raises(prover.InputError, match=f"{symbol} may be a blank or a digit"):
        prover.sudoku(text)


@pytest.mark.parametrize("regions", ["\nAABB\nACCB\nACCB\nDDDD", " AABBACCBACCBDDDD", ":1122133213324444"])
def test_the_regions_of_a_jigsaw_are_not_passed_over(regions):
    cells = "1" + "." * 14 + "2"
    assert prover.sudoku(f"{cells} 1234342121434312") == prover.sudoku(cells)
    with pytest.raises(prover.InputError, match="may be regions or cages"):
        prover.sudoku(cells + regions)


def test_numbered_rows_and_columns_are_no_cells():
    lines = [",0,1,2,3,4,5,6,7,8", *(f"{r}," + ",".join(row) for r, row in enumerate(ROWS))]
    with pytest.raises(prover.InputError, match="first row and column"):
        prover.sudoku("\n".join(lines).replace(".", "0"))


def test_a_sudoku_may_be_an_array():
    digits = numpy.array([int(cell) for cell in CELLS.replace(".", "0")])
    square = digits.reshape(9, 9)
    for array in (digits, square, square.astype("uint8"), list(square), numpy.where(square, square, numpy.nan)):
        assert prover.sudoku(array) == prover.sudoku(CELLS)
    for bad in (numpy.zeros((2, 8)), numpy.zeros((4, 4, 1)), square / 2, [[10**5000] * 4] * 4, [[0] * 15, [0]], 5):
        with pytest.raises(prover.InputError):
            prover.sudoku(bad)


def test_every_source_but_a_grid_says_what_was_read():
    assert prover.load("grid:4,2").origin.read_as == ""
    assert prover.load("sudoku:12" + "." * 14).origin.read_as == "a 4×4 Sudoku with 2 givens"
    assert (
        prover.load(saved("p.json", problem_file())).origin.read_as
        == "a problem file: 2 vertices, 2 colours, 0 constraints"
    )
    assert prover.load(saved("g.col", "p edge 3 1\ne 1 2\n")).origin.read_as == "a DIMACS graph: 3 vertices, 1 edge"


def test_givens_that_clash_at_a_distance():
    assert (
        prover.unique(prover.sudoku("12....3.......4."), certificate=False).reason
        == "these givens clash: r1c1=1 r1c2=2 r2c3=3"
    )


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.col", "c a kite\np edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\n"),
        ("G.COL", "P COL 4 8\nc more\nn 1 5\nE  1\t2\ne 2 1\ne 1 3\ne 3 1\ne 2 3\ne 3 2\ne 3 4\ne 4 3"),
        ("g.edges", "# a kite\n1 2\n1 3 {}\n2  3 # the base\n3 4 {'weight': 2}\n"),
        ("g.edges", 'Source;Target;Weight\n"1";"2";0.5\n1;3;1\n2;3;2\n;;\n3;4;1\n'),
        ("g.csv", "from,to\n1,2\n1,3\n2,3\n3,4\n"),
        ("g.cliques", "1 2 3\n3 4\n"),
        ("g.cliques", "1,2,3\n4,3,\n"),
    ],
)
def test_graph_files(name, text, saving):
    problem = prover.load(saved(name, text, saving), colours=3)
    pairs = {(u, v) for each in problem.constraints for u in each.vertices for v in each.vertices if u < v}
    assert (pairs, problem.legend.vertex_names) == ({(0, 1), (0, 2), (1, 2), (2, 3)}, ("1", "2", "3", "4"))


def test_binary_dimacs_and_graph6():
    Path("g.col.b").write_bytes(b"11\np edge 9 4\n" + bytes([0, 0x80, 0xC0, 0, 0, 0, 0, 0, 0x01, 0]))
    assert [each.vertices for each in prover.load("g.col.b").constraints] == [(0, 1), (0, 2), (1, 2), (7, 8)]
    graphs = prover.load_all(saved("g.g6", ">>graph6<<C~\nDhc\n", "windows"))
    assert [(graph.vertices, len(graph.constraints)) for graph in graphs] == [(4, 6), (5, 5)]


@pytest.mark.parametrize(
    ("file", "name"),
    [("a.1.col", "a.1"), ("a.5.COL", "a.5"), ("a.b.txt", "a.b"), ("a.1", "a.1"), ("a.1.dat", "a.1")],
)
def test_a_problem_is_named_by_its_file_without_the_extension(file, name):
    assert prover.load(saved(file, "p edge 1 0\n"), format="dimacs").origin.name == name


def test_a_small_file_takes_little_memory():
    tracemalloc.start()
    content = read_bytes(saved("g.col", "p edge 1 0\n"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (content, peak < 1_000_000) == (b"p edge 1 0\n", True)


@given(problems())
def test_problem_files_round_trip(problem):
    assert prover.load(saved("p.json", json.dumps(problem.to_json(), indent=1), "windows")) == problem


def problem_file(**keys):
    return json.dumps({"format": 1, "vertices": 2, "colours": 2} | keys)


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("p.json", "{", "malformed JSON"),
        ("p.json", "[" * 100_000, "malformed JSON"),
        ("p.json", problem_file(vertices=10**4000), "out of range"),
        ("p.json", "[]", "expected an object"),
        ("p.json", problem_file(vertices=10**12), "out of range"),
        ("p.json", problem_file(vertices=10**6, colours=10**4), "in all"),
        ("p.json", problem_file(vertices=True), "must be an integer"),
        ("p.json", problem_file(edges=[[0, -1]]), "out of range"),
        ("p.json", problem_file(constraints=[{"kind": "count", "min": float("nan")}]), "NaN is no number"),
        ("p.json", problem_file(constraints=[{"kind": "tree"}]), "unknown kind"),
        ("p.json", problem_file(shape=[3, 1]), "shape"),
        ("p.json", problem_file(colors=2), "unknown key"),
        ("g.col", "p edge 2 1\ne 1 3\n", "g.col, line 2: vertex 3 is out of range"),
        ("g.col", "p edge 1000000000000 1\n", "1,000,000"),
        ("g.col", "e 1 2\n", "line 1"),
        ("g.col.b", "11\np edge 9 3\nab", "should have 10 bytes"),
        ("g.edges", "a b\nb c d\n", "line 2"),
        ("g.g6", "C\n", "line 1"),
        ("s.sdk", "\n".join([*ROWS[:3], "1234", *ROWS[4:]]), "line 4: this row has 4 cells"),
        ("s.sdk", "5" + "." * 15, "row 1, column 1"),
        ("s.sdk", "", "no problem"),
        ("s.dat", CELLS, "--format"),
    ],
)
def test_bad_files_get_one_clear_line(name, text, why, cli):
    result = cli("chromatic", saved(name, text))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert why in result.err


def test_another_encoding_is_named(cli):
    Path("s.sdk").write_text(CELLS, "utf-16")
    assert "save the file as UTF-8" in cli("unique", "s.sdk").err


@pytest.mark.parametrize(
    "text",
    [
        "[[0,0,1],[1,0,0]]",
        "{{0, 0, 1},\n {1, 0, 0}}",
        "grid = array([[0 0 1]\n [1 0 0]])",
        "[[False, False, True], [True, False, False]]",
        "001\n100",
        "001/100",
        "001 100",
        "..#\n#..\n",
        '["..#", "#.."]',
        "possible\n\n  . . #\n  # . .\n\nverified: A solution exists",
        "My grid\r\n0,0,1\r\n\r\n1,0,0\r\n,,\r\n",
        '"0";"0";"1"\n"1";"0";"0"',
        "0\t0\t1.0\n1\t0\t0",
        "[[0. 0. 1.]\n [1. 0. 0.]]",
        "0.0 0.0 1.0\n1.0 0.0 0.0",
        "0.00e+00 0.00e+00 1.00e+00\n1.00e+00 0.00e+00 0.00e+00",
    ],
)
def test_pasted_grids(text):
    assert grid_from(text) == grid_from(saved("grid.csv", "\ufeff" + text)) == [[0, 0, 1], [1, 0, 0]]


@pytest.mark.parametrize(
    "text", ["[[0,1],[1]]", "01\n12", "01\n1?", "0,1,1\n1,,0", "0,1\n,1", "0,1\nNaN,1", "[[0,1],[1,-1]]"]
)
def test_a_bad_grid_names_its_row(text, cli):
    result = cli("show", text)
    assert (result.status, "row 2" in result.err) == (2, True)


ODD_WORDS = [
    *"0123456789.-#,;[]{}\"' \t\n\r=pex|/\0²٣",
    "p edge 3 1\n",
    "e 1 2\n",
    "9" * 5000,
    "9x9",
    CELLS,
    ROWS[0],
    "null",
]
NOISE = st.lists(st.sampled_from(ODD_WORDS), max_size=25).map("".join) | st.text(max_size=30)


def near(valid, likely_typos):
    """Mostly valid texts with slips, half of which use a character that the format has. The rest is noise."""
    typos = st.sampled_from(likely_typos) | st.sampled_from(ODD_WORDS)
    return mostly(with_slips(valid, typos), NOISE)


def as_dimacs(edges):
    return f"c a graph\np edge 6 {len(edges)}\n" + "".join(f"e {u} {v}\n" for u, v in edges)


def as_matrix_market(edges):
    banner = "%%MatrixMarket matrix coordinate pattern general"
    return f"{banner}\n6 6 {len(edges)}\n" + "".join(f"{u} {v}\n" for u, v in edges)


def as_binary_dimacs(rows):
    """Up to eight vertices, a row of the matrix is one byte."""
    return f"11\np edge {len(rows)} 3\n{rows}"


def as_graph6(edges):
    return networkx.to_graph6_bytes(networkx.Graph(edges), header=False).decode()


def written_by(generate):
    return EDGES.map(lambda edges: "\n".join(generate(networkx.Graph(edges))))


@st.composite
def small_sudokus(draw):
    """A 4×4, on one line or in rows, with or without something between its cells."""
    rows = [draw(st.text(".1234", min_size=4, max_size=4)) for _ in range(4)]
    between_cells, between_rows = draw(st.sampled_from([("", ""), ("", "\n"), (" ", "\n"), (",", "\n")]))
    return between_rows.join(between_cells.join(row) for row in rows)


EDGES = st.lists(st.sampled_from(list(combinations(range(1, 7), 2))), min_size=1, max_size=6)
EDGE_LISTS = st.sampled_from(["1 2\n1 3\n2 3\n3 4\n", "from,to,weight\na,b,0.5\nb,c,2\n", "a b\nb c\nc a\n"])
# Any name is a vertex of a clique, so only a file that is all comments is near one that is refused.
CLIQUE_LISTS = st.sampled_from(["1 2 3\n3 4\n", "a,b,c\nc,d\n", "# 1 2 3\n", "% a b\n;;\n"])
MATRICES = st.sampled_from(["0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n", ",a,b\na,0,1\nb,1,0\n", "a,b\n0,1\n1,0\n"])
SUDOKUS = near(mostly(small_sudokus(), st.sampled_from([CELLS, "\n".join(ROWS), "\n".join(RULED)])), ".01234 ")
NEAR_VALID_FILES = {
    "json": near(problems().map(lambda problem: json.dumps(problem.to_json(), indent=1)), " \n012"),
    "dimacs": near(EDGES.map(as_dimacs), " \n123"),
    "dimacs-binary": near(st.text("\0@ `\x10", min_size=1, max_size=8).map(as_binary_dimacs), "\0@ `"),
    "edges": near(EDGE_LISTS, " ,\n"),
    "graph6": near(st.lists(EDGES.map(as_graph6), min_size=1, max_size=2).map("".join), "?@ACh~\n"),
    "cliques": near(CLIQUE_LISTS, " ,\n#a"),
    "sudoku": SUDOKUS,
    "adjlist": near(st.sampled_from(["0 1 2\n1 2\n", "a: b, c\nb:\n", "0 1\n1 {}\n1 0\n"]), ' :\n"{'),
    "matrix": near(MATRICES, " ,\n01"),
    "table": near(MATRICES | EDGE_LISTS, " ,\n01"),
    "sparse6": near(written_by(lambda graph: [networkx.to_sparse6_bytes(graph).decode()]), "?@ACh~\n"),
    "graphml": near(written_by(networkx.generate_graphml), " \n123"),
    "gexf": near(written_by(networkx.generate_gexf), " \n123"),
    "gml": near(written_by(networkx.generate_gml), " \n123"),
    "mtx": near(EDGES.map(as_matrix_market), " \n123"),
    "pajek": near(written_by(networkx.generate_pajek), " \n123"),
    "cnf": near(st.sampled_from(["c x\np cnf 3 2\n1 -2 0\n2 3 0\n", "p cnf 2 1\n1 2 0\n%\n0\n"]), " \n-012"),
    "wcnf": near(st.sampled_from(["p wcnf 2 2 9\n9 1 -2 0\n3 2 0\n", "h 1 2 0\n4 -1 -2 0\n"]), " \n-012h"),
    "opb": near(st.sampled_from(["min: +1 x1 ;\n+2 x1 -1 ~x2 x3 >= 1 ;\n", "+1 x1 +1 x2 = 1;\n"]), " \n-;x12"),
}


def test_every_format_has_near_valid_files():
    tested_in_other_files = {"toml", "urls", "pzprv3", "script", "typed"}
    assert NEAR_VALID_FILES.keys() | tested_in_other_files == EXTENSIONS.keys()


@pytest.mark.parametrize("kind", NEAR_VALID_FILES)
@pytest.mark.filterwarnings("ignore")
@pytest.mark.slow
def test_any_text_gives_a_problem_or_a_clear_error(kind):
    def read(text):
        colours = 3 if kind in GRAPH_FORMATS else None  # the others have colours of their own
        source = read_source(saved("any", text), Reading(format=kind, colours=colours))
        entries = pickle.loads(pickle.dumps(source.entries))  # as a batch sends them to other processes
        assert entries and all(isinstance(entry(), prover.Problem) for entry in entries)

    assert_read_or_refused(NEAR_VALID_FILES[kind], read, examples=200)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("prefix", "texts"),
    [("grid:", near(st.sampled_from(["6,3", "4, 2", "5,0", "3,1"]), " 0123")), ("sudoku:", SUDOKUS)],
    ids=["grid", "sudoku"],
)
def test_any_inline_problem_gives_a_board_or_a_clear_error(prefix, texts):
    def read(text):
        assert prover.load(prefix + text).shape

    assert_read_or_refused(texts, read, examples=200)


def test_any_text_gives_a_grid_or_a_clear_error():
    def read(text):
        rows = grid_from(saved("any", text))
        assert {cell for row in rows for cell in row} <= {0, 1}
        assert len({len(row) for row in rows}) == 1

    grids = ["[[0, 0, 1], [1, 0, 0]]", "001\n100", "..#/#..", "My grid\n0,0,1\n1,0,0\n"]
    assert_read_or_refused(near(st.sampled_from(grids), "01.# "), read, examples=200)


def test_any_text_gives_a_solution_or_a_clear_error():
    def read(text):
        assert isinstance(solution_from(text_of(saved("any", text)), prover.Problem(2, 3)), list)

    solutions = ["[0, 2]", "1 2", "0=1, 1=2", "colour 0: 1\ncolour 2: 0\n"]
    assert_read_or_refused(near(st.sampled_from(solutions), "012 "), read, examples=200)
