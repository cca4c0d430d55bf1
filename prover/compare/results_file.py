"""The one place where rows are written and read. Nothing that a file of results has held is ever lost.

Results are a dictionary, as a JSON file has it: the keys of a Provenance, `rows`, and any that the user has added. A
CSV file is the same, with the provenance spread over further columns.
"""

import csv
import io
import json
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..integers import any_number_of_digits
from ..io.text import decode, located, read_bytes
from ..run.files import keep_beside, write_whole
from .provenance import MACHINE, VERSIONS, Provenance, differences
from .rows import COLUMNS, RUN, SOLVER, Row, all_completed, key, solvers_in
from .summary import summary_of

KINDS = {"versions": dict, "solvers": dict, "plugins": dict, "machine": dict, "command": str}
LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # a spreadsheet would evaluate such a cell, were there no ' before it
LONGEST_CELL = 2**31 - 1
MACHINE_COLUMNS = {f"machine_{name}": name for name in MACHINE}
SOLVER_COLUMNS = {"solver_version": "version", "solver_sha256": "sha256"}
PROVENANCE_COLUMNS = (*VERSIONS, *MACHINE_COLUMNS, *SOLVER_COLUMNS, "plugins", "command")
HEADINGS = re.compile(r"^(?=.*\bverdict\b)(?=.*\bcpu_seconds\b).*\bproblem\b", re.IGNORECASE | re.MULTILINE)

Results = dict[str, Any]


class ResultsFile:
    """The file of a study that is under way."""

    def __init__(self, path: Path, provenance: Provenance, *, resume: bool) -> None:
        self._path, self._is_json = path, _is_json(path)
        self._results: Results = provenance | {"rows": []}
        self._accounted_for = b""  # content that may be replaced, as we hold all of it
        if resume and (content := self._content()).strip():
            self._results = _continued(_read(content, path), provenance, path)
            if self._is_json or not _title_of(decode(content)).strip():
                self._accounted_for = content
        self.rows: list[Row] = self._results["rows"]

    def add(self, row: Row) -> None:
        self.rows.append(row)
        found = self._content()
        if found and found != self._accounted_for:  # an earlier study's, or changed under our hands
            spare = keep_beside(self._path, found)
            warnings.warn(f"what {self._path} held is now in {spare}; --resume would have added to it", stacklevel=2)
        text = _as_json(self._results) if self._is_json else _as_csv(self._results)
        self._accounted_for = text.encode(errors="replace")
        write_whole(self._path, self._accounted_for)

    def _content(self) -> bytes:
        return self._path.read_bytes() if self._path.is_file() else b""


def _continued(earlier: Results, now: Provenance, path: Path) -> Results:
    if not earlier["rows"]:
        return earlier | now
    if differing := differences(earlier, now):
        advice = "give --out another name, and read the two files together with --from"
        raise InputError(f"cannot resume {path}, whose times are from {differing}; {advice}")
    if earlier["machine"].get("os") not in (None, now["machine"]["os"]):
        warnings.warn(f"{path} says {earlier['machine']['os']}, but this is {now['machine']['os']}", stacklevel=2)
    for part in ("versions", "solvers", "plugins", "machine"):
        earlier[part] |= {name: value for name, value in now[part].items() if not earlier[part].get(name)}
    return earlier | {"command": "\n".join(dict.fromkeys([*earlier["command"].splitlines(), now["command"]]))}


def read_rows(paths: Sequence[Path]) -> list[Row]:
    """The rows of several files together. A run that more than one of them holds is taken from the first."""
    files = {path: _read(read_bytes(str(path)), path) for path in paths}
    rows: list[Row] = []
    for path, results in files.items():
        if differing := differences(results, files[paths[0]]):
            warnings.warn(f"the times in {path} are from {differing} as in {paths[0]}", stacklevel=2)
        held = {key(row, RUN) for row in rows}
        fresh = [row for row in results["rows"] if key(row, RUN) not in held]
        if repeated := len(results["rows"]) - len(fresh):
            warnings.warn(f"{path}: left out {repeated} of its runs, which an earlier file has too", stacklevel=2)
        rows += fresh
    if not rows:
        raise InputError(f"there are no runs in {', '.join(map(str, paths))}")
    return rows


def _is_json(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".json"):
        raise InputError(f"the name of a file of results must end in .csv or .json, unlike {path}")
    return path.suffix.lower() == ".json"


@any_number_of_digits()
def _read(content: bytes, path: Path) -> Results:
    parse = _from_json if _is_json(path) else _from_csv
    with located(str(path)):
        results = {part: kind() for part, kind in KINDS.items()} | parse(decode(content))
        is_well_formed = all(isinstance(results[part], kind) for part, kind in KINDS.items())
        if not is_well_formed or not all(isinstance(program, dict) for program in results["solvers"].values()):
            raise InputError("its versions, solvers, plugins, machine or command are not as compare writes them")
        return results | {"rows": all_completed(results["rows"])}


# JSON


@any_number_of_digits()
def _as_json(results: Results) -> str:
    others = {part: value for part, value in results.items() if part != "rows"}
    return json.dumps(others | {"summary": summary_of(results["rows"]), "rows": results["rows"]}, indent=1)


def _from_json(text: str) -> Results:
    try:
        results = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it cannot be read as JSON: {error}") from None
    if not isinstance(results, dict) or not isinstance(results.get("rows"), list):
        raise InputError('it is no file of results, as it has no list of "rows"')
    return results


# CSV


@any_number_of_digits()
def _as_csv(results: Results) -> str:
    """Each row has the versions and the machine. Only the first has the command, which can be very long."""
    shared = results["versions"] | {column: results["machine"].get(name) for column, name in MACHINE_COLUMNS.items()}
    shared["plugins"] = "\n".join(f"{name} {version}" for name, version in results["plugins"].items())
    programs = {SOLVER + command: program for command, program in results["solvers"].items()}
    columns = [*dict.fromkeys(column for row in results["rows"] for column in row), *PROVENANCE_COLUMNS]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, columns))
    for number, row in enumerate(results["rows"]):
        program = programs.get(row["backend"], {})
        cells = row | shared | {column: program.get(name) for column, name in SOLVER_COLUMNS.items()}
        cells["command"] = results["command"] if number == 0 else None
        writer.writerow(_as_text(cells.get(column)) for column in columns)
    return text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and LIKE_A_FORMULA.match(cell) else cell


def _as_written(cell: str) -> str:
    return cell.removeprefix("'") if LIKE_A_FORMULA.match(cell) else cell


def _from_csv(text: str) -> Results:
    rows = _records(text.removeprefix(_title_of(text)))
    results: Results = {part: kind() for part, kind in KINDS.items()}
    for row in rows:
        cells = {column: cell for column in PROVENANCE_COLUMNS if (cell := row.pop(column, ""))}
        results["versions"] |= {name: cells[name] for name in VERSIONS if name in cells}
        results["machine"] |= {name: cells[column] for column, name in MACHINE_COLUMNS.items() if column in cells}
        results["plugins"] |= dict(line.rpartition(" ")[::2] for line in cells.get("plugins", "").splitlines())
        results["command"] = results["command"] or cells.get("command", "")
        for command in solvers_in([row]):
            results["solvers"][command] = {name: cells.get(column) for column, name in SOLVER_COLUMNS.items()}
    return results | {"rows": rows}


def _title_of(text: str) -> str:
    """The lines above the headings. They are passed over."""
    headings = HEADINGS.search(text)
    return text[: headings.start()] if headings else ""


def _records(text: str) -> list[dict[str, str]]:
    """A spreadsheet may have saved it with semicolons or tabs, with decimal commas, and with empty rows.

    `io.tables` will not do, as it holds brackets together and tidies each field, and names must come back as they went.
    """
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
    if not {"problem", "backend", "verdict"} <= set(columns):
        raise InputError("it is no file of results, as no row names the columns problem, backend and verdict")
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
