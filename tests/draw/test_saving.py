"""A Sudoku is saved alike, whether or not it has come by way of its genre."""

import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import prover
from prover.puzzles.stating import problem_of, source_of


@pytest.mark.parametrize("side", [4, 6, 9, 12])
def test_a_plain_sudoku_has_the_file_that_its_genre_writes(side):
    plain = prover.sudoku([[side, 0, 1] + [0] * (side - 3)] + [[0] * side] * (side - 1))
    solved = prover.prove(plain, certificate=False)
    for answer in (solved, replace(solved, solutions=[])):
        answer.save("plain.pzprv3")
        replace(answer, problem=problem_of(source_of(plain))).save("genre.pzprv3")
        assert Path("plain.pzprv3").read_text() == Path("genre.pzprv3").read_text()


def test_a_puzzles_answer_survives_pickling():
    answer = prover.clues("slither/2/1/33", certificate=False)
    twin = pickle.loads(pickle.dumps(answer))
    assert (twin.url, str(twin), twin._repr_svg_()) == (answer.url, str(answer), answer._repr_svg_())
    assert twin.url.startswith("https://puzz.link/p?slither/2/1/")
