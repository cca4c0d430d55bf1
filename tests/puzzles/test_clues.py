"""Which clues matter, against reading the puzzle afresh without each of them."""

from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import prover
import puzzle_rules
from paths import EXAMPLES
from prover.draw.palette import DIFFERENCE
from prover.puzzles import printed
from prover.puzzles.catalogue import genre_called
from prover.puzzles.entries import entries_of
from prover.puzzles.genre import Removal
from prover.puzzles.stating import puzzle, source_of, typed_puzzle
from prover.puzzles.writing import url_of
from prover.solve.search import probe

SHADING_PUZZLES = [
    "aqre/3/2/us100110",
    "cave/3/3/5j2i",
    "creek/2/2/01101100a",
    "heyawake/6/6/aa66aapv0fu0g2i3k",
    "hitori/4/4/1114142333214213",
    "kurodoko/3/3/2j4i",
    "nurikabe/5/5/g5k2o1k3g",
    "tapa/3/3/j8j",
    "yinyang/3/3/dgp",
]


@cache
def answers(url, most=2):
    """What a solver would enter on the board, for the first few solutions."""
    problem = puzzle(url)
    found = islice(probe(problem, all_solutions=True).solutions(), most)
    return [entries_of(source_of(problem), problem.legend.scene, problem.solution(each)) for each in found]


@cache
def source_at(url):
    return source_of(puzzle(url))


def without(url, gone, hide=False):
    source = source_at(url)
    hides = hide or genre_called(source.genre).removal is Removal.LEAVES_ITS_CELL
    clues = {clue for clue in printed.printed(source.clues) if clue.name in gone}
    return url_of(replace(source, clues=(printed.hidden if hides else printed.removed)(source.clues, clues)))


def spare_clues(url, hide=False):
    names = [clue.name for clue in printed.printed(source_at(url).clues)]
    others = {name: without(url, {name}, hide) for name in names}
    return [name for name in names if others[name] != without(url, set()) and answers(others[name]) == answers(url)]


@cache
def drafts(rules):
    """Invented puzzles of this genre, by whether they have no solution, one or more."""
    chance, found = Random(2), {}
    for size in puzzle_rules.GENRES[rules] * 3:
        if size[0] * size[1] < 6:
            continue
        text, expected = rules(chance, *size)
        found.setdefault(min(len(expected), 2), url_of(source_of(typed_puzzle(text, rules.__name__))))
        if len(found) == 3:
            break
    return found


def assert_thinned(url, hide=False):
    answer = prover.clues(url, thin=True, hide=hide)
    assert (answer.verdict, answer.certified) == ("unique", True)
    assert answer.extra["redundant"] == spare_clues(url, hide), url
    assert answer.url == without(url, answer.extra["removed"], hide)
    assert answers(answer.url) == answers(url)
    assert spare_clues(answer.url, hide) == []
    assert prover.check(answer.certificate, answer.url)
    return answer


@pytest.mark.parametrize("rules", puzzle_rules.GENRES, ids=lambda rules: rules.__name__)
def test_drafts_of_each_genre(rules):
    by_number = drafts(rules)
    assert by_number
    if 1 in by_number:
        assert_thinned(by_number[1])
    if 0 in by_number:
        answer = prover.clues(by_number[0])
        assert (answer.verdict, answer.certified, answer.extra["redundant"]) == ("impossible", True, [])
    if 2 in by_number:
        diagram, every = prover.clues(by_number[2]).diagram, answers(by_number[2], None)
        agreed = set.intersection(*(set(replace(diagram, entries=each).as_points().items()) for each in every))
        assert set(diagram.as_points().items()) <= agreed
        assert rules is puzzle_rules.fillomino or set(diagram.as_points().items()) == agreed


@pytest.mark.parametrize("url", SHADING_PUZZLES)
def test_shading_puzzles(url):
    assert_thinned(url)


@pytest.mark.parametrize(
    "url",
    [
        "slither/3/3/21210121c",
        "sudoku/4/4/1234341221434321",
        "gokigen/2/2/10104010b",
        "akari/3/3/g72.7c",
        "fillomino/3/2/133223",
    ],
)
def test_a_puzzle_with_every_clue_is_thinned(url):
    assert assert_thinned(url).extra["removed"]


def test_a_removal_that_changes_the_rules_is_not_called_spare():
    for url in ("nurikabe/5/5/g5k2o1k3g", "shikaku/3/1/2g1"):
        assert prover.clues(url).extra["redundant"] == []
        assert assert_thinned(url, hide=True).extra["removed"]


def test_the_cells_on_which_all_solutions_agree(cli):
    givens = "12..34.........."
    every = [sum(rows, []) for rows in prover.solutions(f"sudoku:{givens}")]  # noqa: RUF017
    agreed = [f"r{cell // 4 + 1}c{cell % 4 + 1}" for cell in range(16) if len({each[cell] for each in every}) == 1]
    answer = cli("clues", f"sudoku:{givens}", "--json").json
    assert (answer["verdict"], answer["certified"], answer["agreed"]) == ("multiple", True, agreed)


@pytest.mark.parametrize(
    ("source", "clashing"),
    [
        ("slither/4/4/0dhcm", ["r1c1", "r1c2"]),
        ("sudoku:1.2.....3...1...", ["r1c1", "r4c1"]),
        ("shikaku/4/4/3i5i4i4i", ["r2c1"]),
        ("nurikabe/5/5/g5k2o1k9g", ["r5c4"]),
        ("fillomino/3/2/11i3", ["r1c1", "r1c2"]),
        ("numlin/3/3/g1g2g2g1g", ["r2c1", "r2c3", "r3c2"]),
        ("simpleloop/3/3/", []),
    ],
)
def test_a_broken_draft_gets_the_clues_that_clash(cli, source, clashing):
    answer = cli("clues", source, "--json").json
    assert (answer["verdict"], answer["certified"]) == ("impossible", True)
    assert len(answer["clashing"]) == len(clashing)
    assert source.startswith("numlin") or answer["clashing"] == clashing


def test_a_plain_sudoku_is_thinned_to_a_url(cli):
    answer = cli("clues", "sudoku:1234341221434321", "--thin", "--save", "thin.pzprv3", "--json").json
    assert answer["solutions"] == [[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]]
    assert (spare_clues(answer["url"]), answer["clues"]) == ([], 16)
    assert cli("check", answer["certificate"], "--problem", "thin.pzprv3").status == 0


def test_the_seed_varies_the_thinning():
    assert len({prover.clues("sudoku/4/4/1234341221434321", thin=True, seed=seed).url for seed in range(3)}) > 1


def test_the_givens_and_cages_of_a_toml_file_are_its_clues():
    answer = prover.clues(EXAMPLES / "jigsaw.toml")
    assert (answer.extra["clues"], answer.extra["redundant"]) == (7, [])
    cages = '[{ sum = 1, cells = "r1c1" }, { sum = 3, cells = "r2c1 r2c2" }]'
    Path("k.toml").write_text(
        f'rows = 2\ncolumns = 2\ncolours = ["1", "2"]\ndiffer = ["rows", "columns"]\ncages = {cages}'
    )
    answer = prover.clues("k.toml", thin=True)
    assert (answer.extra["redundant"], answer.extra["removed"], answer.certified) == (["r2c1"], ["r2c1"], True)


def test_the_picture_of_a_thinned_toml_file_lacks_the_sums_that_have_gone(cli):
    cages = '[{ sum = 1, cells = "r1c1" }, { sum = 3, cells = "r2c2 r2c1" }]'
    Path("k.toml").write_text(
        f'rows = 2\ncolumns = 2\ncolours = ["1", "2"]\ndiffer = ["rows", "columns"]\ncages = {cages}'
    )
    cli("clues", "k.toml", "--thin", "--picture", "thin.svg")
    texts = [text for text in ElementTree.parse("thin.svg").getroot().itertext() if text.isdecimal()]
    assert sorted(texts) == ["1", "1", "1", "2", "2"]


def test_named_clues_that_clash_are_listed_by_name_and_marked():
    board = prover.Board(2, 3)
    for name, row, black in (("A", 0, 1), ("B", 0, 2), ("C", 1, 1)):
        cells = [(row, 0), (row, 1)]
        with board.clue("a pair", cells, name=name):
            board.exactly(black, cells, "black")
    answer = prover.clues(board)
    assert (answer.reason, answer.marked) == ("these clues clash: A (a pair), B (a pair)", {0, 1})
    (frames,) = ElementTree.fromstring(answer._repr_svg_()).iterfind(f"*[@stroke='{DIFFERENCE}']/*")
    assert frames.get("d").count("z") == 2


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["slither/2/1/33", "--hide"], "does not apply to slither"),
        (["grid:4,2", "--hide"], "no puzzle"),
        (["kurodoko/3/1/g2g", "--fix", "r1c1=1"], "without --fix"),
    ],
)
def test_what_clues_refuses(cli, arguments, why):
    result = cli("clues", *arguments)
    assert (result.status, why in result.err) == (2, True)
