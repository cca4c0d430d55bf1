"""pzprv3 files, and the links that are not in puzz.link's usual layout."""

from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import strategies as st

import prover
from near_valid import assert_read_or_refused, with_slips
from prover.puzzles.catalogue import known_genres
from prover.puzzles.stating import puzzle, saved_puzzle, source_of
from puzzle_rules import SAMPLES

NURIKABE = "nurikabe/5/5/g5k2o1k3g"
SAVED = "pzprv3\nnurikabe\n5\n5\n. 5 . . . \n. . 2 . . \n. . . . . \n. . 1 . . \n. . . 3 . \n"
FILES = [
    ("aqre/3/2/g41g", "pzprv3.1/aqre/2/3/1 0/0 0/0 0 1/. . ./. . 1/# + ./. . ."),
    ("aqre/b/2/1/g1g", "pzprv3.1/aqre/1/2/b/1/1 ./# +"),
    ("cave/3/2/2i.g", "pzprv3/bag/2/3/2 . ./. - ./. # ./+ . ."),
    ("creek/2/2/6.cg4g", "pzprv3/creek/2/2/1 . -/2 . ./. 4 ./# ./. ."),
    ("heyawake/3/2/k01g", "pzprv3/heyawake/2/3/2/0 1 1/0 1 1/. . ./1 . ./# . ./. . ./0 1/0 0/0 -1 0"),
    ("hitori/3/2/12.21@", "pzprv3/hitori/2/3/1 2 ./2 1 -/# . ./. . ."),
    ("kurodoko/1/3/2h", "pzprv3/kurodoko/3/1/2/././././#"),
    ("lits/4/2/00u", "pzprv3.1/lits/2/4/0 0 0/0 0 0/1 1 1 1/# # # #/. . . ."),
    ("nurikabe/3/2/-10i.g", "pzprv3/nurikabe/2/3/16 # +/# - ."),
    ("tapa/3/2/a8ia3g", "pzprv3/tapa/2/3/1,2 # +/. -,3 ."),
    ("yinyang/3/2/a2", "pzprv3/yinyang/2/3/1 . 1/. . 2/. 2 ./1 . ."),
]
"""Each URL's puzzle as a file, with a slash for a line break. Somebody has begun to solve each."""


def test_every_genre_has_a_file():
    assert {url.split("/")[0] for url, _ in FILES} | SAMPLES.keys() == known_genres().keys()


@pytest.mark.parametrize(("url", "lines"), FILES)
def test_a_file_states_the_problem_of_its_url(url, lines):
    Path("p.pzprv3").write_text(lines.replace("/", "\n"))
    saved = prover.load("p.pzprv3")
    assert saved == puzzle(url) == prover.load("https://puzz.link/p?" + quote(lines)) == prover.load(lines)
    assert source_of(saved).clues == source_of(puzzle(url)).clues
    assert "is ignored" in saved.origin.notes[-1]


@pytest.mark.parametrize("name", ["saved.pzprv3", "nurikabe.txt"])
@pytest.mark.parametrize(
    "ending", ["", 'info:{\n "metadata": {"author": "A/B"}\n}', "TrialData(1)\n# 5 . . .", "http://x/"]
)
def test_what_follows_the_board_is_no_part_of_it(name, ending):
    Path(name).write_bytes(("\ufeff" + SAVED + ending).replace("\n", "\r\n").encode())
    problem = prover.load(name)
    assert (problem, len(problem.origin.notes)) == (puzzle(NURIKABE), 1)


def test_the_answer_starts_with_what_was_read(cli):
    Path("saved.pzprv3").write_text(SAVED)
    assert cli("prove", "saved.pzprv3").out.startswith("read as a 5×5 nurikabe with 4 clues\n")
    assert puzzle("heyawake/3/2/k01g").origin.read_as == "a 2×3 heyawake with 2 rooms and 1 clue"
    assert puzzle("lits/8/8/").origin.read_as == "an 8×8 lits with 1 room"


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("lits/c/4/2/00u", "lits/4/2/00u"),
        ("https://puzz.link/p?creek/c/2/2/6.cg4g", "creek/2/2/6.cg4g"),
        ("nurikabe%2F5%2F5%2Fg5k2o1k3g", NURIKABE),
        ("https://puzz.link/p?nurikabe%2f5%2f5%2fg5k2o1k3g=&fbclid=1", NURIKABE),
        (quote("https://puzz.link/p?" + NURIKABE, safe=""), NURIKABE),
        ("https://puzz.link/p?cave%2F2%2F1%2F%2B100g", "cave/2/1/+100g"),
        ("https://puzz.link/p?type=editor&" + quote(SAVED.replace("\n", "/")), NURIKABE),
        ("http://www.kanpen.net/nurikabe.html?problem=2/3/2_._./._._1_/", "nurikabe/3/2/2j1"),
        ("www.kanpen.net/kurodoko.html?problem=1/3/2_._._/", "kurodoko/3/1/2h"),
        ("http://www.kanpen.net/hitori.html?problem=1/3/1_0_2_/", "hitori/3/1/1.2"),
        ("http://www.kanpen.net/heyawake.html?problem=2/3/2/0_0_1_0_1/0_1_1_2_/", "heyawake/3/2/k01g"),
        ("http://www.kanpen.net/heyawake.html?heyawake=3x2/1in1x2/2x2", "heyawake/3/2/k01g"),
        ("http://www.geocities.co.jp/heyawake/?problem=3x2/1in1x2/2x2", "heyawake/3/2/k01g"),
        ("http://www.kanpen.net/lits.html?problem=2/4/2/0_0_0_0_/1_1_1_1_/", "lits/4/2/00u"),
        ("http://www.kanpen.net/lits.html?pzpr=c/4/2/00u", "lits/4/2/00u"),
        ("http://indi.s58.xrea.com/lits/sa/q.html?/4/2/aaaabbbb", "lits/4/2/00u"),
        ("http://indi.s58.xrea.com/lits/sa/q.html?c/4/2/00u", "lits/4/2/00u"),
        (
            "pzv.jp/p?pzprv3.2/country/2/2/country_empty/0%20/0%20/0%200%20/.%20.%20/.%20.%20/",
            "country/e/2/2/00g",
        ),
        ("http://pzv.jp/p.html?pzprv3.2/country/2/2/country_empty/0_/0_/0_0_/._._/._._/", "country/e/2/2/00g"),
        ("kurodoko/15/1/.s6", "https://puzz.link/p?kurodoko/15/1/.s6"),
    ],
)
def test_other_layouts(link, url):
    Path("list.urls").write_text(f"first: {link}\n")
    assert prover.load(link) == prover.load("list.urls") == puzzle(url)


@pytest.mark.parametrize(
    ("link", "site"),
    [
        ("https://swaroopg92.github.io/penpa-edit/#m=edit&p=7VRNb9s4/EL3", "Penpa+"),
        ("https://opt-pan.github.io/penpa-edit/?m=solve&p=7VRNb9s4", "Penpa+"),
        ("swaroopg92.github.io/penpa-edit/#m=edit&p=7VRNb9s4", "Penpa+"),
        ("https://www.f-puzzles.com/?load=N4IgzglgXg/pgHg", "f-puzzles"),
        ("https://sudokupad.app/abc123", "SudokuPad"),
        ("sudokupad.app/abc123", "SudokuPad"),
        ("https://app.crackingthecryptic.com/sudoku/abc123", "SudokuPad"),
    ],
)
def test_another_site_is_named(link, site, cli):
    result = cli("unique", link)
    assert (result.status, f"this is a {site} link" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("pzprv3/ripple/1/1/0", "unknown genre 'ripple'"),
        ("v:/" + SAVED, "nurikabe is a variant"),
        ("pzprv3.1/heyawake/1/2/x/1/. .", "unknown flag 'x'"),
        ("nurikabe/1/1/1", "starts with a line pzprv3"),
        ("pzprv3/nurikabe/5", "no board size"),
        ("pzprv3/nurikabe/9999/9999", "over the limit"),
        ("pzprv3/nurikabe/2/2/1 .", "ends before its clues"),
        ("pzprv3/nurikabe/2/2/1 ./.", "line 6: a row of clues has 2 entries, but this has 1"),
        ("pzprv3/nurikabe/1/2/1 ./. 2", "line 6: the board is full"),
        ("pzprv3/kurodoko/1/2/1 ./. 2", "line 6: '2' has no meaning"),
        ("pzprv3/nurikabe/1/1/" + "9" * 5000, "has no meaning"),
        ("pzprv3.1/heyawake/1/2/0/1 2", "has 2 numbers"),
        (SAVED + SAVED, "line 10: a second puzzle"),
    ],
    ids=lambda text: text[:30],
)
def test_refused_files(text, why):
    with pytest.raises(prover.InputError, match=why):
        saved_puzzle(text)


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("https://puzz.link/p?v:/" + quote(SAVED.replace("\n", "/")), "is a variant"),
        ("http://www.kanpen.net/hakyukoka.html?problem=1/1/0_", "unknown genre 'hakyukoka'"),
        ("http://www.kanpen.net/tapa.html?problem=1/1/0_", "not read for this tapa"),
        ("http://www.kanpen.net/heyawake.html?problem=1/2/1/0_0_0_0_", "do not cover"),
        ("http://www.geocities.co.jp/heyawake/?problem=2x2/99999x99999", "does not fit"),
        ("https://example.org/?id=5", "holds no puzzle"),
    ],
)
def test_refused_links(link, why):
    with pytest.raises(prover.InputError, match=why):
        prover.load(link)


def test_a_variant_file_needs_leave():
    assert saved_puzzle("v:\n" + SAVED, standard_rules=True) == puzzle(NURIKABE)


def test_any_file_is_read_or_refused_in_one_line():
    def read(text):
        assert saved_puzzle(text).shape

    files = st.sampled_from([lines for _, lines in FILES])
    assert_read_or_refused(with_slips(files, st.sampled_from("012..--#+,   /\n\nbé")), read, examples=150)
