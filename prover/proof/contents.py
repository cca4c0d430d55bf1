"""What a certificate's folder claims, as far as is needed to say whether another one makes it redundant.

Nothing here checks a proof.
"""

import hashlib
import json
import math
from pathlib import Path
from typing import Any

from ..checker.problem_file import read_problem, states_a_family
from ..checker.strict import Rejected, as_integer, as_list, parse_json, require
from ..frozen import frozen

NOT_THE_QUESTION = ("format", "record", "parts", "lemmas", "sweep", "evidence", "solutions", "lower", "upper")
"""The keys of claim.json that say how a result was reached, or how strong it is."""


@frozen
class Contents:
    problem_text: str
    question: dict[str, Any]
    """The claim without its evidence and its bounds. It has the kind, and such things as the colour that is counted."""
    bounds: tuple[float, float]
    """On an optimum or, if the claim is that there are solutions, on their number."""
    is_certificate: bool
    """If not, its formula has no reasons, because the encoding was taken on trust."""
    is_a_sweep: bool = False
    """Then it lacks the list of solutions and the DRAT proof that another certificate of the same claim has."""

    def has_problem_of(self, other: "Contents") -> bool:
        """Names play no part, so a script with a new comment still states the same problem.

        Nor does it matter if only one of the two says how its colours show, as a file of an earlier format does not.
        """
        if self.problem_text == other.problem_text:
            return True
        try:
            files = [parse_json(each.problem_text) for each in (self, other)]
            if all(map(states_a_family, files)):
                return bool(files[0] | {"names": {}} == files[1] | {"names": {}})
            ours, theirs = map(read_problem, files)
        except Rejected:
            return False
        return ours.is_same_as(theirs) or theirs.is_same_as(ours)

    def covers(self, other: "Contents") -> bool:
        """Does it prove all that the other one does?"""
        (lower, upper), (other_lower, other_upper) = self.bounds, other.bounds
        return (
            self.question == other.question
            and other_lower <= lower <= upper <= other_upper
            and (self.is_certificate or not other.is_certificate)
            and self.has_problem_of(other)
        )

    @property
    def label(self) -> str:
        """Such as count-3fa9c2d1. It is the same each time that one question is put to one problem."""
        subject = self.problem_text + json.dumps(self.question, sort_keys=True)
        return f"{self.question['claim']}-{hashlib.sha256(subject.encode()).hexdigest()[:8]}"


def contents_of(folder: Path) -> Contents | None:
    """None if the folder holds a batch, or files that cannot be read."""
    try:
        problem_text = (folder / "problem.json").read_text("utf-8-sig")
        claim = parse_json((folder / "claim.json").read_text("utf-8-sig"))
        kind = claim["claim"]
        require(isinstance(kind, str) and kind.isalpha(), "the kind of claim is no word")
        listed = len(as_list(claim["solutions"]))
        question = {key: value for key, value in claim.items() if key not in NOT_THE_QUESTION}
        if kind == "possible":
            return Contents(problem_text, question | {"several": listed > 1}, (listed, math.inf), is_certificate=True)
        bounds = as_integer(claim.get("lower", 0)), as_integer(claim.get("upper", 0))
        if "sweep" in claim or kind == "formula":
            return Contents(problem_text, question, bounds, is_certificate=True, is_a_sweep=True)
        refutations = list(folder.glob("parts/*")) or [folder]
        return Contents(problem_text, question, bounds, all((each / "reasons.jsonl").exists() for each in refutations))
    except (OSError, Rejected, ValueError, LookupError, TypeError):
        return None
