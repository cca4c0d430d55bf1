"""What a question returns."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from ..checker.strict import escaped, in_digits
from ..draw import terminal
from ..draw.shapes import Picture
from ..draw.style import flat
from ..flat.origin import Published
from ..flat.problem import Problem, Solution
from ..frozen import fields_shown
from ..integers import any_number_of_digits
from ..run.files import write_whole

KEYS_IF_PRESENT = (
    "statement",
    "sha256",
    "reason",
    "count",
    "colours",
    "value",
    "lower",
    "upper",
    "files",
    "earlier",
    "read_as",
    "url",
)


@dataclass(frozen=True, repr=False)
class Answer:
    verdict: str
    """possible, impossible, counted, unique, multiple, optimal, formula, valid, invalid, unknown or error."""
    certified: bool = False
    """True only once the checker has accepted the files on disk. It covers `statement`, and nothing more."""
    certificate: Path | None = None
    solutions: list[Solution] = field(default_factory=list)
    seconds: float = 0.0
    statement: str | None = None
    sha256: str | None = None
    reason: str | None = None
    """Why the verdict is invalid, unknown or error, or what clashes in an impossible problem."""
    notes: tuple[str, ...] = ()
    count: int | None = None
    colours: int | None = None
    value: int | None = None
    lower: int | None = None
    upper: int | None = None
    files: Path | None = None
    """The folder of a formula and proof that are no certificate, because they take the encoding on trust."""
    earlier: Path | None = None
    """Where the result is that was in the certificate's place before, if it has been kept."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Further JSON keys of one question."""
    statistics: Mapping[str, Any] = field(default_factory=dict, repr=False)
    problem: Problem | None = field(default=None, repr=False)
    diagram: Published | None = field(default=None, repr=False)
    """A puzzle to show in place of the problem and its solutions."""
    marked: frozenset[int] = field(default=frozenset(), repr=False)
    """The vertices that a picture of the problem points out, such as the cells of clues that clash."""

    @property
    def url(self) -> str | None:
        """Of a puzzle, on puzz.link. None if there is no puzzle, or no URL can hold its clues."""
        puzzle = self.diagram or (self.problem.origin.puzzle if self.problem else None)
        return puzzle.url if puzzle else None

    @property
    def read_as(self) -> str | None:
        """What the problem's file or link was understood to hold."""
        return (self.problem.origin.read_as or None) if self.problem else None

    def with_note(self, note: str) -> Self:
        return replace(self, notes=(*self.notes, note))

    def with_bounds(self) -> Answer:
        """An optimum's JSON has `lower` and `upper` even when there is no value for them."""
        return replace(self, extra={"lower": None, "upper": None, **self.extra})

    def with_import_time(self, seconds: float) -> Answer:
        """With so much more CPU time booked to the import phase."""
        total = self.statistics.get("import_seconds", 0) + seconds
        return replace(self, statistics={**self.statistics, "import_seconds": round(total, 4)})

    def moved_to(self, folder: Path, earlier: Path | None) -> Answer:
        """The same answer, once its certificate or files have been moved there."""
        return replace(self, certificate=self.certificate and folder, files=self.files and folder, earlier=earlier)

    def to_json(self) -> dict[str, Any]:
        """The object that --json prints."""
        data = {name: getattr(self, name) for name in ("verdict", "certified", "certificate", "solutions", "seconds")}
        data.update(self.extra)
        for name in KEYS_IF_PRESENT:
            if (value := getattr(self, name)) is not None:
                data[name] = value
        if self.problem and self.problem.origin.arguments:
            data["set"] = dict(self.problem.origin.arguments)
        data.update(notes=list(self.notes), statistics=dict(self.statistics))
        return {key: str(value) if isinstance(value, Path) else value for key, value in data.items()}

    def picture(self, path: str | PathLike[str]) -> None:
        """Draw the solutions, or the bare problem if there are none, in an .svg, .pdf or .png file."""
        from ..draw import figures

        if (figure := self._figure()) is not None:
            figures.save(figure, Path(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Write a puzzle's board as a pzprv3 file, with the first solution entered if there is one."""
        if self.problem is not None:
            write_whole(Path(path), self._saved_text(self.problem).encode())

    def _saved_text(self, problem: Problem) -> str:
        from ..io.saved_sudoku import saved_sudoku

        if self.diagram is not None:
            return self.diagram.saved_text()
        if problem.origin.puzzle is not None:
            return problem.origin.puzzle.solved(self.solutions[:1])[0].saved_text()
        is_plain = self.solutions and problem.legend.scene is None
        return saved_sudoku(problem, flat(self.solutions[0]) if is_plain else None)

    def _figure(self, caption: str = "") -> Picture | None:
        from ..draw import figures

        if self.diagram is not None:
            return figures.side_by_side([self.diagram.picture()], caption)
        if self.problem is None:
            return None
        return figures.draw(self.problem, self.solutions, caption, marked=self.marked)

    def _can_be_drawn(self) -> bool:
        from ..draw import figures

        return self.problem is not None and figures.can_draw(self.problem)

    def _repr_svg_(self) -> str | None:
        """For notebooks. With None, they show the answer as text."""
        from ..draw import svg

        caption = f"{self.verdict} (verified)" if self.certified else self.verdict
        figure = self._figure(caption) if self._can_be_drawn() else None
        return None if figure is None else svg.as_svg(figure)

    @any_number_of_digits()
    def __repr__(self) -> str:
        return fields_shown(self)

    def __str__(self) -> str:
        if self.diagram is not None:
            drawn = terminal.between_blank_lines([terminal.draw_diagram(self.diagram)])
        else:
            drawn = terminal.draw(self.problem, self.solutions) if self.problem and self.solutions else []
        link = [f"url: {url}"] if (url := self.url) else []
        return "\n".join([*self.opening(), *drawn, *link, *map(escaped, self.evidence())])

    def opening(self) -> list[str]:
        """What was read, if the problem came from a file or a link, and then the headline."""
        read = [f"read as {self.read_as}"] if self.read_as else []
        return [escaped(line) for line in (*read, self.headline())]

    def headline(self) -> str:
        details = [detail for detail in (self._number(), self.reason) if detail]
        return f"{self.verdict}: {'; '.join(details)}" if details else self.verdict

    def _number(self) -> str | None:
        if self.count is not None:
            return in_digits(self.count)
        if self.colours is not None:
            return f"{self.colours} colours"
        if self.value is not None:
            return str(self.value)
        if self.lower is None:
            return None
        return f"at least {self.lower}" if self.upper is None else f"at least {self.lower}, at most {self.upper}"

    def evidence(self) -> list[str]:
        lines = list(self.notes)
        if self.certificate:
            names = sorted(path.name for path in self.certificate.glob("*"))
            lines += [
                f"verified: {self.statement}",
                f"certificate: {self.certificate}",
                f"files: {' '.join(names)}",
                f"sha256: {self.sha256}",
                f"check it again: prover check {_for_the_shell(str(self.certificate))}",
            ]
        elif self.files:
            each_part = os.path.join(self.files, "parts", "*") if (self.files / "parts").is_dir() else self.files
            lines.append(f"formula.cnf and proof.drat: {each_part}")
        if self.earlier:
            lines.append(f"the earlier result is kept in: {self.earlier}")
        return lines


def _for_the_shell(path: str) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(path)
