"""Property tests for readers.

A reader refuses nearly all random text at once, so such text tests little. These inputs are valid ones with a few
slips, and a test fails unless enough of them are accepted and enough are refused.
"""

from hypothesis import given, settings
from hypothesis import strategies as st

from prover import InputError

LEAST_SHARE = 0.05
"""At least this share of a test's examples must be accepted, and as many refused. A repeat counts only once."""


@st.composite
def with_slips(draw, valid, typos):
    """A valid text with up to two slips. Each one deletes a character, inserts a typo, or puts one in its place."""
    text = draw(valid)
    for _ in range(draw(st.sampled_from([1, 0, 2]))):
        place = draw(st.sampled_from(range(len(text) + 1)))
        before, rest = text[:place], text[place:]
        match draw(st.sampled_from(["replace", "insert", "delete"])):
            case "replace":
                text = before + draw(typos) + rest[1:]
            case "insert":
                text = before + draw(typos) + rest
            case "delete":
                text = before + rest[1:]
    return text


def mostly(usual, rare):
    """Four times in five, a value from the first strategy."""
    return st.sampled_from([usual, usual, usual, usual, rare]).flatmap(lambda chosen: chosen)


def assert_read_or_refused(texts, read, examples):
    """`read` makes its own assertions about what it accepts. If it refuses a text, it must say why in one line."""
    accepted, refused = set(), set()

    @settings(max_examples=examples)
    @given(texts)
    def attempt(text):
        try:
            read(text)
        except InputError as error:
            assert len(str(error).splitlines()) == 1
            refused.add(text)
        else:
            accepted.add(text)

    attempt()
    assert len(accepted) >= LEAST_SHARE * examples, "too few texts were accepted"
    assert len(refused) >= LEAST_SHARE * examples, "too few texts were refused"
