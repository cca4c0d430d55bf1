"""The ways of rendering a picture, and pictures of what is awkward to draw."""

import subprocess
import sys
import warnings
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pytest
from matplotlib.image import imread

import prover
from paths import EXAMPLES
from prover.draw import figures, terminal
from prover.draw.characters import as_text
from prover.draw.shapes import HEAVY, LIGHT, Discs, Lines, Picture, Polygons, Spacing, Texts, on_board, outline


@pytest.mark.parametrize(("name", "notes"), [("map.png", 1), ("map.svg", 0)])
def test_characters_that_the_font_lacks_get_one_note_at_most(name, notes, cli):
    Path("map.edges").write_text("東京 大阪\n大阪 서울\n서울 दिल्ली\n", "utf-8")
    result = cli("chromatic", "map.edges", "--picture", name)
    assert (result.status, result.err.count("\n"), result.err.count("warning: the font")) == (0, notes, notes)


def test_a_notebook_shows_such_characters_as_text():
    answer = prover.chromatic(prover.graph_colouring(networkx.Graph([("東京", "大阪")])))
    with warnings.catch_warnings(action="error"):
        assert "東京" in answer._repr_svg_()


def test_a_notebook_falls_back_to_text_for_a_large_graph():
    answer = prover.prove(prover.graph_colouring(networkx.path_graph(2001), 2), certificate=False)
    assert answer._repr_svg_() is None
    with pytest.raises(prover.InputError, match="at most 2,000 vertices"):
        answer.picture("path.svg")


@pytest.mark.parametrize(
    "source",
    [
        "grid:4,3",
        "sudoku:1..............2",
        "yinyang/3/3/100",
        "heyawake/3/1/oi",
        "creek/2/2/j2j",
        "slither/2/2/3i",
        EXAMPLES / "both_connected.toml",
        EXAMPLES / "magic_square.py",
        prover.Board(1, 2, colours=["1", "10", "%s"]),
    ],
)
def test_a_listing_draws_each_solution_as_it_would_be_drawn_alone(source):
    problem = source.problem() if isinstance(source, prover.Board) else prover.load(source)
    solutions, draw = list(islice(prover.solutions(problem), 9)), terminal.stencil(problem)
    assert solutions
    assert list(map(draw, solutions)) == [terminal.draw_one(problem, solution) for solution in solutions]


def test_an_svg_needs_no_matplotlib():
    script = "import sys, prover; prover.prove('grid:4,3').picture('p.svg'); sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
    assert ElementTree.parse("p.svg").getroot().tag.endswith("svg")


def test_a_png_has_each_shape_where_the_picture_puts_it():
    shapes = [
        Polygons([(0, 2)], fill="#ff0000"),
        Discs([(1, 0)], 0.4, fill="#00ff00"),
        Lines([((1, 1), (1, 2))], stroke="#0000ff", width=0.2),
    ]
    figures.save(Picture(shapes, (-0.5, -0.5), (1.5, 2.5), scale=72), Path("p.png"))
    middles = imread("p.png")[75::150, 75::150, :3].round().tolist()
    assert middles == [[[1, 1, 1], [1, 1, 1], [1, 0, 0]], [[0, 1, 0], [0, 0, 1], [0, 0, 1]]]


def test_typed_lines_meet_cross_and_give_way_to_texts():
    shapes = [
        Lines(outline(((0, 0),)), typed=LIGHT),
        Lines([((0, 0), (0, 1)), ((0, 1), (1, 1))], typed=HEAVY),
        Texts([(1, 1)], "seven", typed="7", bracketed=True),
    ]
    assert as_text(on_board(shapes, (2, 2), Spacing(1, 1))) == ["┌───┐", "│ ╺━┿━┓", "└───┘ ┃", "     [7]"]
