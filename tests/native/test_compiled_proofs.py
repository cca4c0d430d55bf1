"""The compiled trimming and replay against the Python ones."""

import tempfile

import pytest

import proofs
import prover
from prover.native.proofs import IS_BUILT
from prover.proof.trim import trim_from_cadical

pytestmark = pytest.mark.skipif(not IS_BUILT, reason="prover was installed without a compiler")


def test_they_write_the_same_bytes_and_the_compiled_replay_accepts_no_more():
    proofs.compare_many(range(20))


def test_it_is_the_compiled_replay_that_accepts_our_own_proofs(monkeypatch):
    """This proof takes several blocks."""
    folder = prover.prove("grid:16,3").certificate
    assert (folder / "proof.lrat").stat().st_size > 2**20
    monkeypatch.delattr("prover.checker.refutation.replay")
    assert prover.check(folder)


@pytest.mark.parametrize("trace", [b"", b"5 1 0 2 3 0\n", b"5 1 0 2 3 0\n6 0 5", b"5 0 9 0\n", b"5 0 x 0\n"])
def test_a_trace_that_is_cut_short_is_said_to_be(trace):
    with tempfile.TemporaryFile() as file, pytest.raises(prover.ProverError, match="cut short"):
        file.write(trace)
        trim_from_cadical(file)
