from importlib import import_module

import pytest

finding = import_module("prover.families.finding")
import_module("prover.families.question")  # or else each fork would


@pytest.fixture
def few_lengths(monkeypatch, forked):
    """Building a script at a thousand lengths' worth of columns is most of a question's time."""
    monkeypatch.setattr(finding, "EVERY_LENGTH", 20)
    monkeypatch.setattr(finding, "FAR", 45)
    monkeypatch.setattr(finding, "PROBES", (6, 12))
