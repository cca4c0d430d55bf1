"""Which of a folder's certificates is about which of several problems?

An entry's number does not settle that, because a batch keeps the certificates of earlier runs. What is found here is
only whom to ask the checker about: it compares the two problems again, and it alone verifies.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from ..checker.problem import Problem as CheckersProblem
from ..checker.problem_file import read_problem, read_problem_and_names, states_a_family
from ..checker.strict import Rejected, parse_json
from ..flat.problem import Problem
from ..frozen import frozen
from ..io.reading import Entry
from .checking import as_compared

RECORDED_ARGUMENTS = re.compile(r".*? with (\w+=.*), whose SHA-256 is \w+")

Settings = frozenset[str]
"""What --set gave to a script, such as n=4."""


@frozen
class Wanted:
    """One of the problems whose certificates are looked for."""

    number: int
    build: Entry
    arguments: Mapping[str, Any]
    """What --set gives to its script."""
    any_colours: bool
    """Is it a graph that came without colours? Then it is compared as having those of each certificate."""

    @property
    def settings(self) -> list[str]:
        return [f"{name}={value!r}" for name, value in self.arguments.items()]

    def __str__(self) -> str:
        return f"problem {self.number}" + (f" ({', '.join(self.settings)})" if self.arguments else "")


class Certificates:
    def __init__(self, folders: Sequence[Path]) -> None:
        self.unreadable: list[Path] = []
        self.of_families: list[Path] = []
        self.unmatched: set[Path] = set()
        self._by_number: dict[str, list[Path]] = defaultdict(list)
        self._by_content: dict[int, list[Path]] = defaultdict(list)
        self._settings: dict[Path, Settings] = {}
        self._one_of_each_palette: dict[tuple[int, bool], Path] = {}
        for folder in folders:
            try:
                if states_a_family(data := _problem_file(folder)):
                    self.of_families.append(folder)
                    continue
                stored, names = read_problem_and_names(data)
            except (OSError, Rejected, ValueError):
                self.unreadable.append(folder)
                continue
            self.unmatched.add(folder)
            self._by_number[folder.name].append(folder)
            self._by_content[_content(stored)].append(folder)
            self._one_of_each_palette[stored.colours, stored.values is None] = folder
            recorded = RECORDED_ARGUMENTS.fullmatch(names.source)
            self._settings[folder] = frozenset(re.split(r", (?=\w+=)", recorded[1]) if recorded else ())
        self._all_settings = set(self._settings.values())

    def may_hold(self, wanted: Wanted) -> bool:
        """False if each certificate seems to be of another problem. Then this one, perhaps huge, need not be built.

        That is so if it records other values for the same arguments, or has another number and is already matched.
        """
        settings = frozenset(wanted.settings)
        if settings and settings in self._all_settings:
            return True
        undecided = chain(self._by_number.get(str(wanted.number), ()), self.unmatched)
        return any(not settings or _names(self._settings[folder]) != _names(settings) for folder in undecided)

    def about(self, wanted: Wanted) -> dict[Path, Problem]:
        """Its certificates, the one with its number first, each with the problem as the checker is to be given it."""
        problem = wanted.build()
        likely = list(self._by_number.get(str(wanted.number), ()))
        for form in self._forms(problem, wanted.any_colours):
            likely += self._by_content.get(_content(read_problem(form.to_json())), ())
        compared = {folder: as_compared(problem, folder, wanted.any_colours) for folder in likely}
        found = {folder: form for folder, form in compared.items() if _is_about(folder, form)}
        self.unmatched.difference_update(found)
        return found

    def _forms(self, problem: Problem, any_colours: bool) -> Iterator[Problem]:
        yield problem
        for folder in self._one_of_each_palette.values():
            if (recoloured := as_compared(problem, folder, any_colours)) is not problem:
                yield recoloured


def _names(settings: Settings) -> set[str]:
    return {setting.partition("=")[0] for setting in settings}


def _is_about(folder: Path, problem: Problem) -> bool:
    stored = read_problem(_problem_file(folder))
    return stored.is_same_as(read_problem(problem.to_json()))


def _problem_file(folder: Path) -> Any:
    return parse_json((folder / "problem.json").read_text("utf-8-sig"))


def _content(problem: CheckersProblem) -> int:
    """Two problems that are stated alike have the same."""
    return hash((tuple(map(tuple, problem.domains)), frozenset(problem.constraints), problem.edges, problem.objective))
