"""A puzzle in and out: as a URL, a pzprv3 file, a typed grid and a picture."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import strategies as st

import prover
import puzzle_rules
from near_valid import assert_read_or_refused, with_slips
from prover.draw.palette import DIFFERENCE
from prover.draw.terminal import draw_diagram
from prover.errors import Misfit
from prover.puzzles.catalogue import known_genres
from prover.puzzles.solved import solution_in
from prover.puzzles.stating import puzzle, saved_puzzle, source_of, typed_puzzle
from prover.puzzles.writing import url_of
from puzzle_rules import SAMPLES


def solved_file(genre):
    return SAMPLES[genre]["solved"].replace("/", "\n") + "\n"


@pytest.mark.parametrize("genre", SAMPLES)
def test_every_form_states_one_problem(genre):
    url = SAMPLES[genre]["url"]
    for problem in (puzzle(url), saved_puzzle(solved_file(genre)), typed_puzzle(SAMPLES[genre]["typed"], genre)):
        assert problem == puzzle(url)
        assert url_of(source_of(problem)) == "https://puzz.link/p?" + url


@pytest.mark.parametrize("genre", SAMPLES)
def test_a_saved_answer_is_verified(cli, genre):
    url = SAMPLES[genre]["url"]
    Path("theirs.pzprv3").write_text(solved_file(genre))
    answer = cli("prove", url, "--save", "ours.pzprv3", "--picture", "ours.svg", "--json").json
    assert (answer["certified"], answer["url"]) == (True, "https://puzz.link/p?" + url)
    assert solution_in(Path("ours.pzprv3").read_text(), puzzle(url)) in list(prover.solutions(url))
    assert ElementTree.parse("ours.svg").getroot().tag.endswith("svg")
    for arguments in ([url, "ours.pzprv3"], ["theirs.pzprv3"]):
        assert cli("verify", *arguments, "--json").json["verdict"] == "valid"


@pytest.mark.parametrize("genre", SAMPLES)
def test_verify_accepts_a_changed_file_only_if_it_has_a_solution(genre):
    problem, lines = puzzle(SAMPLES[genre]["url"]), solved_file(genre).split("\n")
    every, chance, refused = list(prover.solutions(problem)), Random(0), 0
    for _ in range(12):
        row = chance.choice([row for row in range(len(lines) // 2, len(lines)) if lines[row]])
        words = lines[row].split()
        words[chance.randrange(len(words))] = chance.choice([*words, *"012."])
        try:
            solution = solution_in("\n".join([*lines[:row], " ".join(words), *lines[row + 1 :]]), problem)
        except (prover.InputError, Misfit):
            refused += 1
            continue
        assert (prover.verify(problem, solution).verdict == "valid") == (solution in every)
        refused += solution not in every
    assert refused > 0


@pytest.mark.parametrize(
    ("url", "lines", "why"),
    [
        ("hashi/3/1/1g1", "pzprv3/hashikake/1/3/1 . 1/1 0", "the line between r1c1 and r1c2"),
        ("hashi/2/1/33", "pzprv3/hashikake/1/2/3 3/3", "the line between r1c1 and r1c2"),
        ("sudoku/1/1/g", "pzprv3/sudoku/1/./2", "r1c1 may not be 2"),
        ("sudoku/2/2/j", "pzprv3/sudoku/2/. ./. ./. 2/2 1", "r1c1 is empty"),
        ("yajilin/2/2/d", "pzprv3/yajilin/2/2/. ./. ./. ./. ./0/0/0 0", ""),
        ("yajilin/2/2/1.c", "pzprv3/yajilin/2/2/1,- ./. ./. ./. ./1/1/1 1", "the line between r1c1 and"),
        ("shikaku/3/1/2g1", "pzprv3/shikaku/1/3/2 . 1/1 0", "the area at r1c1"),
    ],
)
def test_marks_that_no_solution_has(cli, url, lines, why):
    Path("solved.pzprv3").write_text(lines.replace("/", "\n"))
    answer = cli("verify", url, "solved.pzprv3", "--json").json
    assert answer["verdict"] == "invalid"
    assert why in answer["reason"]


def test_an_answer_on_another_board_is_refused(cli):
    Path("solved.pzprv3").write_text(solved_file("slither"))
    assert "another puzzle" in cli("verify", "slither/4/3/g.bgah./", "solved.pzprv3").err


def test_only_a_puzzle_is_saved(cli):
    result = cli("prove", "grid:4,2", "--save", "grid.pzprv3")
    assert (result.status, result.out, list(Path().iterdir())) == (2, "", [])
    assert "no puzzle" in result.err
    assert cli("prove", "sudoku:1.3.....2......1", "--save", "sudoku.pzprv3").status == 0
    assert prover.load("sudoku.pzprv3") == puzzle("sudoku/4/4/1g3k2l1")


@pytest.mark.parametrize("rules", puzzle_rules.GENRES, ids=lambda rules: rules.__name__)
def test_what_is_written_is_read_back(rules):
    chance = Random(1)
    for size in puzzle_rules.GENRES[rules][:5]:
        source = source_of(typed_puzzle(rules(chance, *size)[0], rules.__name__))
        assert source_of(puzzle(url_of(source))).clues == source.clues


@pytest.mark.parametrize(
    ("alias", "url"),
    [
        ("akari/2/1/1g", "lightup/2/1/1g"),
        ("hashi/2/1/11", "hashikake/2/1/11"),
        ("masyu/3/3/i00", "mashu/3/3/i00"),
        ("yajirin/3/3/d1.d", "yajilin/3/3/d1.d"),
        ("yajilin/b/3/3/d1.d", "yajilin/3/3/d1.d"),
        ("numberlink/2/1/11", "numlin/2/1/11"),
    ],
)
def test_aliases(alias, url):
    assert puzzle(alias) == puzzle(url)


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("ripple/4/4/", "unknown genre 'ripple'"),
        ("slither/v:/2/2/", "slither is a variant"),
        ("slither/x/2/2/", "unknown flag 'x'"),
        ("sudoku/4/3/", "is square"),
        ("sudoku/4/4/5u", "digits run from 1 to 4"),
        ("yajilin/2/2/01c", "has no arrow"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(url, why):
    with pytest.raises(prover.InputError, match=why):
        puzzle(url)


# Typed grids

SAVINGS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "empty rows": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "a title": lambda text: "My first draft\n" + text,
    "commas": lambda text: text.replace(" ", ","),
    "semicolons": lambda text: text.replace(" ", ";"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "capitals": str.upper,
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("genre", SAMPLES)
def test_a_grid_as_people_save_it(genre, saving):
    Path("draft.txt").write_bytes(SAVINGS[saving](SAMPLES[genre]["typed"]).encode())
    assert prover.load("draft.txt", genre=genre) == puzzle(SAMPLES[genre]["url"])


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("slither\n3.\n.2\n", "slither/2/2/3h2"),
        ("Slitherlink:\n3,\n,2\n", "slither/2/2/3h2"),
        ("\ufeffMy draft, no. 2\r\n\r\nEasy\r\nSLITHER\r\n3 .\r\n. 2\r\n", "slither/2/2/3h2"),
        ("slither\n3.0,\n,2.0\n", "slither/2/2/3h2"),
        ("numlin\nA.a\nB.B\n", "numlin/3/2/1g12g2"),
        ("nurikabe\n12 .\n. ?\n", "nurikabe/2/2/ch."),
        ("numlin\nA.A\nB.B\n", "numlin/3/2/1g12g2"),
        ("numlin\nABC\nABC\n", "numlin/3/2/123123"),
        ("norinori\n// Sunday\nAABBCC\nAABBCC\n", "norinori/6/2/aa00"),
        ("norinori\nS U N\nA A A\n", "norinori/3/2/os"),
        ("yinyang\no.o\n..#\n", "yinyang/3/2/a2"),
        ("heyawake\nA B B\nA:1 B B\n", "heyawake/3/2/k01g"),
    ],
)
def test_a_grid_may_name_its_own_genre(text, url):
    for name in ("draft.txt", "draft.grid"):
        Path(name).write_bytes(text.encode())
        assert prover.load(name) == puzzle(url)


def test_a_grid_is_never_solved_under_another_genre_than_it_names():
    Path("draft.txt").write_text("My draft\nMasyu\n. o .\n. . .\n")
    assert prover.load("draft.txt", genre="Mashu") == prover.load("draft.txt")
    with pytest.raises(prover.InputError, match="says masyu, but --genre says yinyang"):
        prover.load("draft.txt", genre="yinyang")


def test_a_grid_with_no_genre_gets_advice():
    Path("draft.txt").write_text("3 . .\n2 3 .\n")
    with pytest.raises(prover.InputError, match="if it is no Sudoku, add --genre"):
        prover.load("draft.txt")


@pytest.mark.parametrize(
    ("genre", "text", "why"),
    [
        ("slither", "1 . 2\n. 3\n", "line 2 has 2 cells, but line 1 has 3"),
        ("slither", "1 . q\n. 3 .\n", "line 1: 'q' has no meaning"),
        ("slither", "", "no grid"),
        ("starbattle", "AB\nAB\n", "how many stars"),
        ("kakuro", ". .\n. .\n", "are all blocks"),
        ("nonogram", "1\n1\n", "the headings rows and columns"),
        ("tentaisho", "o.\n..\n", "no board of this genre"),
        ("norinori", "Sunday\nAABBCC\nAABBCC\n", "line 1 may be a title or a row"),
        ("lits", "AABBCC\nAABBCC\nDaphne\n", "line 3 may be a title or a row"),
        ("numlin", "Sunday\nA....A\nB....B\n", "line 1 may be a title or a row"),
        ("norinori", "AAB BCC\nAABBCC\nAABBCC\n", "line 1 may be a title or a row"),
        ("slither", "My draft,,\n,,\n3,,\n,2,\n", "line 2 may be a gap or a row"),
        ("nurikabe", ",1,2,3\n1,2,,\n2,,,\n3,,,2\n", "line 1 may number the columns"),
        ("slither", "3 .\n. 3\n\n2 2\n. .\n", "line 4 may start a second grid"),
        ("norinori", "AAbb\naaBB\n", "A and a may be one name or two"),
        ("nurikabe", "2 0\n0 0\n", "r1c2 has the clue 0"),
        ("ripple", "..\n", "unknown genre 'ripple'"),
    ],
)
def test_a_grid_that_makes_no_sense(genre, text, why):
    with pytest.raises(prover.InputError, match=why):
        typed_puzzle(text, genre)


def test_every_genre_can_be_typed_and_saved():
    assert all(genre.typed and genre.saved for genre in known_genres().values())


def test_any_grid_is_read_or_refused():
    def read(text):
        genre, _, grid = text.partition("\n")
        assert source_of(typed_puzzle(grid, genre))

    grids = st.sampled_from([f"{genre}\n{sample['typed']}" for genre, sample in SAMPLES.items()])
    assert_read_or_refused(with_slips(grids, st.sampled_from('019.?#xo:,;\\>é" \n\t\0')), read, examples=500)


def test_any_solved_file_is_read_or_refused():
    def read(text):
        problem = saved_puzzle(text)
        with suppress(Misfit):
            assert solution_in(text, problem) is not None

    files = st.sampled_from(list(map(solved_file, SAMPLES)))
    assert_read_or_refused(with_slips(files, st.sampled_from("0129.-#+,AXc \n")), read, examples=500)


# Pictures


def drawing(text):
    return [line[2:] for line in text.splitlines() if line.startswith("  ")]


@pytest.mark.parametrize(
    ("url", "lines"),
    [
        ("slither/2/1/33", ["┏━━━━━━━┓", "┃ 3   3 ┃", "┗━━━━━━━┛"]),
        ("shikaku/3/1/2g1", ["┌───────┬───┐", "│ 2     │ 1 │", "└───────┴───┘"]),
    ],
)
def test_a_solution_is_drawn_in_its_genre(url, lines):
    assert drawing(str(prover.unique(url))) == lines


@pytest.mark.parametrize("url", ["slither/2/2/3i", "shikaku/2/2/2h2", "akari/2/2/", "hashi/2/2/3333", "sudoku/4/4/1u"])
def test_two_solutions_have_their_difference_marked(url):
    answer = prover.unique(url)
    first, second = answer.problem.origin.puzzle.solved(answer.solutions)
    assert first.marked | second.marked == {
        point for point, _ in first.as_points().items() ^ second.as_points().items()
    }
    assert draw_diagram(first) != draw_diagram(replace(first, marked=frozenset())) or not first.marked
    assert DIFFERENCE in answer._repr_svg_()
    assert DIFFERENCE not in prover.prove(url)._repr_svg_()
