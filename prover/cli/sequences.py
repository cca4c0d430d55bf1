"""The answers for a range of one argument, as a b-file of the On-Line Encyclopedia of Integer Sequences.

A b-file does not say what its terms count. So a hidden file beside it records the script, the arguments and the
question, and a later run adds to the b-file only if it has the same ones.
"""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..checker.strict import in_digits, sha256_of
from ..errors import InputError
from ..io.reading import Reading
from ..run.files import keep_beside, locked, write_whole, writing
from ..solve.answer import Answer
from .output import warn

NOT_CERTIFIED = "# Not every term is certified."
MOST_DIGITS = 100_000_000  # of the terms of one formula
TERM = re.compile(r"([+-]?[0-9]{1,18})\s+([+-]?[0-9]+)")


@dataclass
class Terms:
    values: dict[int, str] = field(default_factory=dict)
    """They stay text, because Python refuses to read a number of many thousand digits."""
    uncertified: set[int] = field(default_factory=set)
    comments: list[str] = field(default_factory=list)

    def joined_by(self, new: "Terms") -> "Terms":
        """A term is certified if it is so in either."""
        certified = (self.values.keys() - self.uncertified) | (new.values.keys() - new.uncertified)
        values = self.values | new.values
        return Terms(values, values.keys() - certified, self.comments)

    def as_bytes(self) -> bytes:
        heading = [NOT_CERTIFIED] if self.uncertified else []
        lines = [*heading, *self.comments, *(f"{index} {value}" for index, value in sorted(self.values.items()))]
        return "".join(f"{line}\n" for line in lines).encode()


def terms_in(content: bytes) -> Terms | None:
    """None if it is no b-file."""
    try:
        lines = [line.strip() for line in content.decode("utf-8-sig").splitlines()]
    except UnicodeDecodeError:
        return None
    terms = Terms()
    for line in lines:
        if line.startswith("#") and line != NOT_CERTIFIED:
            terms.comments.append(line)
        elif line and line != NOT_CERTIFIED:
            term = TERM.fullmatch(line)
            if term is None or int(term[1]) in terms.values:
                return None
            terms.values[int(term[1])] = term[2]
    if NOT_CERTIFIED in lines:  # it does not say which
        terms.uncertified = set(terms.values)
    return terms


class BFile:
    """It has a line "n a(n)" for each n. It is read and written again after each term, so a stop loses none."""

    def __init__(self, path: Path, source: str, reading: Reading, question: Mapping[str, Any]) -> None:
        from ..io.script import choices_of, open_argument

        choices = choices_of(reading.set)
        if name := open_argument(reading.set):  # its indices are known once there is a formula
            choices[name] = range(2)
        varying = [name for name, values in choices.items() if len(values) > 1] or list(choices)
        if len(varying) != 1:
            raise InputError("--b-file needs exactly one argument to run over, as in --set n=1..9")
        self.name = varying[0]
        self.indices = list(choices[self.name])
        first = self.indices[0]
        if type(first) is not int or self.indices != list(range(first, first + len(self.indices))):
            raise InputError(f"--b-file needs {self.name} to go up in steps of one, as in --set {self.name}=1..9")
        self.path = path
        sequence = {
            "script_sha256": sha256_of(Path(source)) if os.path.isfile(source) else None,
            "index": self.name,
            "set": {name: values[0] for name, values in choices.items() if name != self.name},
            "fix": sorted(reading.fix),
            "question": question,
        }
        self.record = json.dumps(sequence, sort_keys=True).encode()
        self.found = Terms()
        self.has_ended = False

    def add(self, answer: Answer) -> None:
        if self.has_ended:
            return
        index = self.indices[len(self.found.values)]
        term = next((each for each in (answer.count, answer.colours, answer.value) if each is not None), None)
        if term is None:
            self.has_ended = True
            warn(f"there is no value for {self.name}={index}, so no term from there on is added to {self.path}")
            return
        self.found.values[index] = in_digits(term)
        if not answer.certified:
            self.found.uncertified.add(index)
        self._write()

    def add_formula(self, answer: Answer, terms: int) -> None:
        """Whether there is a solution is 1 or 0. An optimum has no term where there is none."""
        from ..families.formula import Formula

        if not isinstance(answer, Formula) or answer.first is None:
            warn(f"there is no formula, so {self.path} is not written")
            return
        values = zip(range(answer.first, answer.first + terms), answer.sequence(), strict=False)
        digits = 0
        for index, value in values:
            if value is not None:
                self.found.values[index] = in_digits(value)
                digits += len(self.found.values[index])
            if digits > MOST_DIGITS:
                warn(
                    f"{self.path} ends at {self.name}={index}, where it has reached its limit of {MOST_DIGITS:,} digits"
                )
                break
        self.indices = list(self.found.values)
        self.found.uncertified = set() if answer.certified else set(self.indices)
        self._write()

    def _write(self) -> None:
        if self.path.exists() and not self.path.is_file():  # a device or a pipe holds no earlier terms
            write_whole(self.path, self.found.as_bytes())
        else:
            self._join_the_file()

    def _join_the_file(self) -> None:
        real = Path(os.path.realpath(self.path))
        record_file = real.with_name(f".{real.name}.sequence")
        with writing(self.path):
            real.parent.mkdir(parents=True, exist_ok=True)
            with locked(record_file):
                terms = self._earlier_terms(record_file.read_bytes()).joined_by(self.found)
                # In this order, a run that is killed never leaves one sequence's terms under another's record.
                write_whole(self.path, terms.as_bytes())
                record_file.write_bytes(self.record)
        is_last = len(self.found.values) == len(self.indices)
        gap = next((index + 1 for index in sorted(terms.values)[:-1] if index + 1 not in terms.values), None)
        if is_last and gap is not None:
            warn(f"{self.path} has a gap: it lacks the term for {self.name}={gap}")

    def _earlier_terms(self, record: bytes) -> Terms:
        """Those that the new terms can join. A file that holds anything else is kept under another name."""
        content = self.path.read_bytes() if self.path.exists() else b""
        stored = terms_in(content)
        if stored is None:
            held = "something other than a b-file"
        elif not stored.values:
            return stored
        elif record and record != self.record:
            held = "the terms of another question, other arguments or another version of the script"
        elif differing := [n for n, value in self.found.values.items() if stored.values.get(n, value) != value]:
            n = differing[0]
            held = f"{stored.values[n]} for {self.name}={n}, where this run has {self.found.values[n]}"
        else:
            if not record:
                warn(f"nothing records which sequence {self.path} holds; its terms are taken to be of this one")
            return stored
        warn(f"{self.path} held {held}; that file is now {keep_beside(self.path, content)}")
        return Terms()
