"""Pictures of what is awkward to draw."""

import warnings
from pathlib import Path

import networkx
import pytest

import prover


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
