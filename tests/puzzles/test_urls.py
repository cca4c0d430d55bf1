"""Decoding URLs and lists of them."""

import pickle

import pytest
from hypothesis import strategies as st

from near_valid import assert_read_or_refused, mostly, with_slips
from prover import InputError
from prover.puzzles.catalogue import known_genres
from prover.puzzles.formats.puzzlink import read_address
from prover.puzzles.readers import url_entries
from prover.puzzles.stating import puzzle, source_of
from prover.puzzles.writing import url_of
from prover.sources import Reading
from puzzle_rules import SAMPLES

GENRES = known_genres()
SMALL = "https://puzz.link/p?kurodoko/3/1/2h"
OTHER = "https://puzz.link/p?cave/2/2/3i"


@pytest.mark.parametrize(
    "url",
    [
        "kurodoko/3/1/2h",
        " http://pzv.jp/p.html?kurodoko/3/1/2h/\n",
        "https://example.org/mirror/p?type=editor&kurodoko_edit/3/1/2h",
        "https://puzz.link/p?kurodoko_play/3/1/2gg&source=mail#top",
    ],
)
def test_spellings_of_one_puzzle(url):
    assert puzzle(url) == puzzle(SMALL)
    assert len(puzzle(url).origin.notes) == 1


@pytest.mark.parametrize(
    ("url", "same"),
    [
        ("bag/2/2/3i", OTHER),
        ("heyawacky/3/1/oi", "heyawake/3/1/oi"),
        ("creek/d/2/1/1..2..", "creek/2/1/bc"),
        ("lits/d/4/2/aaaabbbb", "lits/4/2/00u"),
    ],
)
def test_aliases_and_old_encodings(url, same):
    assert puzzle(url) == puzzle(same)


@pytest.mark.parametrize(
    ("url", "clues"),
    [
        ("cave/9/1/f-10+100=001@001%002*0001$00001.", "15 16 256 4097 8193 8194 12241 77777 ?"),
        ("hitori/6/1/g-10.%@1", "16 36 _ ? ? 1"),
        ("tapa/8/1/09.a8a3blcyg", "0 1,1,1,1 ? 1,2 ?,3 1,1,1 ?,1,1,? _"),
        ("heyawake/4/1/8g3", "_ _ 3 _"),
    ],
)
def test_clues(url, clues):
    problem = puzzle(url)
    assert " ".join(problem.markings.clues.get(cell, "_") for cell in range(problem.visible)) == clues


def test_width_comes_first_and_borders_are_drawn():
    problem = puzzle("aqre/3/2/g4g")
    assert (problem.shape, problem.markings.borders) == ((2, 3), {(0, 1), (2, 5)})
    assert problem.origin.name.startswith("aqre-3x2-")


def test_corner_clues():
    assert puzzle("creek/2/2/6.cg4g").markings.corner_clues == {(0, 0): "1", (0, 2): "?", (1, 0): "2", (2, 1): "4"}


def test_surplus_text_is_ignored_and_noted():
    problem = puzzle("kurodoko/3/1/2h5")
    assert problem == puzzle(SMALL)
    assert "ignored" in problem.origin.notes[-1]


def test_no_body_is_a_blank_board():
    assert puzzle("heyawake/2/2/") == puzzle("heyawake/2/2") == puzzle("heyawake/2/2/00g")


@pytest.mark.parametrize("genre", SAMPLES)
def test_a_body_that_stops_part_of_the_way_is_refused(genre):
    url = SAMPLES[genre]["url"].rstrip("/")
    ends = range(len(url) - len(read_address(url).body) + 1, len(url))
    assert ends
    for end in ends:
        with pytest.raises(InputError, match="the URL ends"):
            puzzle(url[:end])


def test_a_numberlink_may_leave_out_its_last_blanks():
    assert puzzle("numlin/10/4/12zt12") == puzzle("numlin/10/4/12zt12h")
    for cut in ("12zt1", "13zt13", "1122z"):
        with pytest.raises(InputError, match="ends before the board"):
            puzzle("numlin/10/4/" + cut)


@pytest.mark.parametrize(
    "url",
    [
        "country/e/2/2/000",
        "hitori/3/1/000",
        "nonogram/1/1/0g",
        *(
            f"{genre}/2/1/0g"
            for genre in ("cave", "fillomino", "hashi", "kurodoko", "nurikabe", "nurimisaki", "shikaku")
        ),
    ],
)
def test_0_is_refused_where_it_is_no_clue(url):
    with pytest.raises(InputError, match=r"has the (clue|length) 0.*blank"):
        puzzle(url)


def test_an_unassigned_tapa_code_is_a_blank():
    assert puzzle("tapa/2/1/fz1") == puzzle("tapa/2/1/g1")


def test_a_first_line_that_may_be_a_broken_url_is_reported():
    first, second = url_entries(f"puzz.link/p? kurodoko/ 3\n{SMALL}\n".encode(), Reading())
    assert second() == puzzle(SMALL)
    with pytest.raises(InputError, match="line 1"):
        first()


def test_a_variant_needs_leave():
    with pytest.raises(InputError, match=r"kurodoko is a variant \(v:\).*--standard-rules"):
        puzzle("kurodoko/v:/3/1/2h")
    assert puzzle("kurodoko/v:text/3/1/2h", standard_rules=True) == puzzle(SMALL)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("https://puzz.link/p?kuromasu/3/1/2h", "unknown genre 'kuromasu'.*" + ", ".join(GENRES)),
        ("https://puzz.link/p", "holds no puzzle"),
        ("nurikabe/5", "no board size"),
        ("nurikabe/0/5/", "1 or more"),
        ("nurikabe/-3/5/", "width must be a whole number"),
        ("nurikabe/99999/99999/", "over the limit"),
        ("nurikabe/b/3/3/", "unknown flag 'b'"),
        ("nurikabe/3/3/1!", "character 2 .*'!'"),
        ("nurikabe/3/3/-1", "middle of a clue"),
        ("creek/1/1/f", "no creek clue"),
        ("tapa/1/1/f!", "no tapa clue"),
        ("yinyang/3/1/r", "no yinyang clue"),
        ("nurikabe/60/60/" + ".z" * 172, "too large"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(url, message):
    with pytest.raises(InputError, match=message):
        puzzle(url)


@pytest.mark.parametrize(
    "text",
    [
        f"{SMALL}\n{OTHER}",
        f"My drafts, 1/2/2030\r\n\r\n{SMALL}\r\n# {SMALL}\r\n  {OTHER}  # the hard one\r\n",
        f'url,name\r"{SMALL}",first\r"{OTHER}",second\r,\r',
        f"1. <{SMALL}>\n2. [cave]({OTHER})\n",
    ],
)
def test_lists(text):
    entries = pickle.loads(pickle.dumps(url_entries(text.encode(), Reading())))
    assert [entry() for entry in entries] == [puzzle(SMALL), puzzle(OTHER)]


@pytest.mark.parametrize("bad", ["https://puzz.link/p?ripple/4/4/", "oops", "kurodoko/v:/3/1/2h"])
def test_a_bad_line_spoils_only_itself(bad):
    first, second, third = url_entries(f"{SMALL}\n\n{bad}\n{OTHER}\n".encode(), Reading())
    assert (first(), third()) == (puzzle(SMALL), puzzle(OTHER))
    with pytest.raises(InputError, match=r"^line 3: "):
        second()


def test_a_batch_from_the_command_line(cli, tmp_path):
    (tmp_path / "drafts.urls").write_text(f"{SMALL}\nripple/4/4/\n{OTHER}\n")
    result = cli("unique", "drafts.urls", "--json")
    assert (result.status, [each["verdict"] for each in result.objects]) == (2, ["unique", "error", "multiple"])


VALID_URLS = [
    SMALL,
    OTHER,
    "aqre/3/2/g4g",
    "creek/2/2/6.cg4g",
    "heyawake/4/1/8g3",
    "hitori/3/2/121213",
    "lits/4/2/00u",
    "nurikabe/5/5/g5k2o1k9g",
    "tapa/8/1/09.a8a3blcyg",
    "yinyang/3/2/a2",
    *(sample["url"] for sample in SAMPLES.values()),
]
MISTYPED_URLS = with_slips(st.sampled_from(VALID_URLS), st.sampled_from("0123afgz.-+=@%*$/&?#é \n"))
URLS_WITH_ANY_BODY = st.builds(
    "{}/{}{}/{}/{}".format,
    st.sampled_from(list(GENRES)),
    st.sampled_from(["", "", "", "", "b/", "d/", "v:/"]),
    st.integers(0, 5),
    st.integers(1, 5),
    st.text("0123456789abcdefghq.", max_size=20) | st.text("01afz.-+=@%*$/&?#é \n", max_size=12),
)
URLS = mostly(MISTYPED_URLS | URLS_WITH_ANY_BODY, st.text(max_size=30))


def test_any_url_is_read_or_refused_in_one_line():
    def read(url):
        problem = puzzle(url, standard_rules=True)
        assert puzzle(url_of(source_of(problem))) == problem

    assert_read_or_refused(URLS, read, examples=600)


def test_any_list_is_read_or_refused():
    def read(text):
        """Every entry is built, whatever became of those before it. The list is accepted if they all are."""
        entries = url_entries(text.encode(), Reading())
        refusals = [] if entries else [InputError("the list is empty")]
        for entry in entries:
            try:
                assert entry().origin.name
            except InputError as error:
                assert str(error).startswith("line ")
                refusals.append(error)
        if refusals:
            raise refusals[0]

    lines = st.lists(st.sampled_from(VALID_URLS) | URLS, min_size=1, max_size=4)
    assert_read_or_refused(lines.map("\n".join), read, examples=100)
