"""Results on disk, as JSON or CSV. Nothing that such a file has held is ever lost."""

import csv
import io
import json
import re
import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..io.text import decode, located, read_bytes
from ..run.files import keep_beside, write_whole
from .provenance import MACHINE, VERSIONS, Provenance
from .rows import COLUMNS, RUN, Row, all_completed, key
from .settings import name_of_solver
from .summary import summary_of

SUFFIXES = (".csv", ".json")
LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # a spreadsheet would evaluate such a cell, were there no ' before it
LONGEST_CELL = 2**31 - 1
MACHINE_COLUMNS = {f"machine_{name}": name for name in MACHINE}
SOLVER_COLUMNS = {"solver_version": "version", "solver_sha256": "sha256"}
PROVENANCE_COLUMNS = (*VERSIONS, *MACHINE_COLUMNS, *SOLVER_COLUMNS, "plugins", "command")
HEADINGS = re.compile(r"^(?=.*\bverdict\b)(?=.*\bcpu_seconds\b).*\bproblem\b", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Results:
    rows: list[Row]
    provenance: Provenance
    additions: dict[str, Any] = field(default_factory=dict)
    """Keys that the user has added to a JSON file."""
    had_title: bool = False
    """Did a CSV file have lines above its headings? They are passed over."""


class ResultsFile:
    """The file of a study that is under way."""

    def __init__(self, path: Path, provenance: Provenance, *, resume: bool) -> None:
        _check_suffix(path)
        self._path = path
        self._results = Results([], provenance)
        self._accounted_for = b""  # content that may be replaced, as we hold all of it
        if resume and (content := self._content()).strip():
            earlier = _parsed(content, path)
            _check_resumable(earlier, provenance, path)
            self._results = replace(earlier, provenance=earlier.provenance.continued_by(provenance))
            self._accounted_for = b"" if earlier.had_title else content

    @property
    def rows(self) -> Sequence[Row]:
        return self._results.rows

    def add(self, row: Row) -> None:
        self._results.rows.append(row)
        found = self._content()
        if found and found != self._accounted_for:  # an earlier study's, or changed under our hands
            self._keep(found)
        text = _as_json(self._results) if _is_json(self._path) else _as_csv(self._results)
        self._accounted_for = text.encode(errors="replace")
        write_whole(self._path, self._accounted_for)

    def _content(self) -> bytes:
        return self._path.read_bytes() if self._path.is_file() else b""

    def _keep(self, content: bytes) -> None:
        spare = keep_beside(self._path, content)
        warnings.warn(f"what {self._path} held is now in {spare}; --resume would have added to it", stacklevel=2)


def _check_resumable(earlier: Results, now: Provenance, path: Path) -> None:
    advice = "give --out another name, and read the two files together with --from"
    if any(row["problem_sha256"] is None for row in earlier.rows):
        raise InputError(f"cannot resume {path}, which does not record its problems' content and limits; {advice}")
    if differences := earlier.provenance.differences(now):
        raise InputError(f"cannot resume {path}, whose times are from {'; '.join(differences)}; {advice}")
    if earlier.provenance.machine.get("os") not in (None, now.machine["os"]):
        warnings.warn(f"{path} says {earlier.provenance.machine['os']}, but this is {now.machine['os']}", stacklevel=2)


def read_rows(paths: Sequence[Path]) -> list[Row]:
    """The rows of several files together. A run that more than one of them holds is taken from the first."""
    files = {path: _parsed(read_bytes(str(path)), path) for path in map(_check_suffix, paths)}
    rows: list[Row] = []
    for path, results in files.items():
        if differences := results.provenance.differences(files[paths[0]].provenance):
            warnings.warn(f"the times in {path} are from {'; '.join(differences)} as in {paths[0]}", stacklevel=2)
        held = {key(row, RUN) for row in rows}
        fresh = [row for row in results.rows if key(row, RUN) not in held]
        if repeated := len(results.rows) - len(fresh):
            warnings.warn(f"{path}: left out {repeated} of its runs, which an earlier file has too", stacklevel=2)
        rows += fresh
    if not rows:
        raise InputError(f"there are no runs in {', '.join(map(str, paths))}")
    return rows


def _check_suffix(path: Path) -> Path:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"the name of a file of results must end in .csv or .json, unlike {path}")
    return path


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _parsed(content: bytes, path: Path) -> Results:
    with located(str(path)):
        return _from_json(decode(content)) if _is_json(path) else _from_csv(decode(content))


# JSON


def _as_json(results: Results) -> str:
    data = asdict(results.provenance) | results.additions | {"summary": summary_of(results.rows), "rows": results.rows}
    return json.dumps(data, indent=1)


def _from_json(text: str) -> Results:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it cannot be read as JSON: {error}") from None
    if not isinstance(data, dict) or not isinstance(data.get("rows"), list):
        raise InputError('it is no file of results, as it has no list of "rows"')
    recorded = {name: data.pop(name, empty) for name, empty in asdict(Provenance()).items()}
    is_well_formed = all(type(recorded[name]) is type(empty) for name, empty in asdict(Provenance()).items())
    if not is_well_formed or not all(isinstance(program, dict) for program in recorded["solvers"].values()):
        raise InputError("its versions, solvers, plugins, machine or command are not as compare writes them")
    data.pop("summary", None)
    return Results(all_completed(data.pop("rows")), Provenance(**recorded), data)


# CSV


def _as_csv(results: Results) -> str:
    """Each row has the versions and the machine. Only the first has the command, which can be very long."""
    provenance = results.provenance
    shared = provenance.versions | {column: provenance.machine.get(name) for column, name in MACHINE_COLUMNS.items()}
    shared["plugins"] = "\n".join(f"{name} {version}" for name, version in provenance.plugins.items())
    programs = {name_of_solver(command): program for command, program in provenance.solvers.items()}
    columns = [*dict.fromkeys(column for row in results.rows for column in row), *PROVENANCE_COLUMNS]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, columns))
    for number, row in enumerate(results.rows):
        program = programs.get(row["backend"], {})
        cells = row | shared | {column: program.get(name) for column, name in SOLVER_COLUMNS.items()}
        cells["command"] = provenance.command if number == 0 else None
        writer.writerow(_as_text(cells.get(column)) for column in columns)
    return text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and LIKE_A_FORMULA.match(cell) else cell


def _as_written(cell: str) -> str:
    return cell.removeprefix("'") if LIKE_A_FORMULA.match(cell) else cell


def _from_csv(text: str) -> Results:
    headings = HEADINGS.search(text)
    title_length = headings.start() if headings else 0
    records = _records(text[title_length:])
    rows = all_completed({k: v for k, v in each.items() if k not in PROVENANCE_COLUMNS} for each in records)
    first = records[0] if records else {}
    solvers = {
        each["backend"].removeprefix(name_of_solver("")): {
            name: each.get(column) or None for column, name in SOLVER_COLUMNS.items()
        }
        for each in records
        if each["backend"].startswith(name_of_solver(""))
    }
    plugins = first.get("plugins", "").splitlines()
    provenance = Provenance(
        versions={name: first[name] or None for name in VERSIONS if name in first},
        solvers=solvers,
        plugins={name: version for name, _, version in (line.rpartition(" ") for line in plugins)},
        machine={name: first[column] for column, name in MACHINE_COLUMNS.items() if first.get(column)},
        command=next((each["command"] for each in records if each.get("command")), ""),
    )
    return Results(rows, provenance, had_title=bool(text[:title_length].strip()))


def _records(text: str) -> list[dict[str, str]]:
    """A spreadsheet may have saved it with semicolons or tabs, with decimal commas, and with empty rows."""
    delimiter = max(",;\t", key=text.strip().partition("\n")[0].count)
    usual_limit = csv.field_size_limit(LONGEST_CELL)
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        lines = [list(map(_as_written, line)) for line in reader if "".join(line).strip()]
    except csv.Error as error:
        raise InputError(f"it cannot be read as CSV: {error}") from None
    finally:
        csv.field_size_limit(usual_limit)
    headings, *body = lines or [[]]
    columns = list(map(_column_called, headings))
    if not {"problem", "verdict"} <= set(columns):
        raise InputError("it is no file of results, as no row names the columns problem and verdict")
    for number, line in enumerate(body, 1):
        if len(line) != len(columns):
            raise InputError(f"row {number} has {len(line)} cells, but there are {len(columns)} columns")
    records = [dict(zip(columns, line, strict=True)) for line in body]
    return list(map(_with_decimal_points, records)) if delimiter == ";" else records


def _column_called(heading: str) -> str:
    """A column of the user's own keeps its spelling."""
    name = heading.strip().lower()
    return name if name in COLUMNS or name in PROVENANCE_COLUMNS else heading


def _with_decimal_points(record: dict[str, str]) -> dict[str, str]:
    """Where semicolons part the cells, a comma in a number is its decimal mark."""
    return record | {column: cell.replace(",", ".") for column, cell in record.items() if COLUMNS.get(column) is float}
