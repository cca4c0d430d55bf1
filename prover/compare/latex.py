"""Results as a LaTeX `tabular`, for `\\input`. It needs no package, but has the rules of booktabs if that is loaded."""

import math
import re
import unicodedata
from collections.abc import Sequence

from .labels import answer_in_words, by_configuration, by_instance
from .rows import CONFIGURATION, Row, grouped, key, timed_out
from .summary import median_seconds, summary_table

RULES = "".join(rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom"))
SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # at the start of a row, \\ would take them as its own
    **{character: character + "{}" for character in "-'"},  # which keeps them out of ligatures
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}",
    "<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "`": r"{}\`{}",
    "–": "--", "×": r"$\times$",
}  # fmt: skip
LATIN_LETTER = re.compile(r"(?![ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų÷])[À-ž]")
"""LaTeX reads these as UTF-8, and can set them in its standard fonts."""


def summary_in_latex(rows: Sequence[Row]) -> str:
    """A line for each configuration."""
    headings, *lines = ([escaped(cell) for cell in line] for line in summary_table(rows))
    sections = [lines] if len(lines) == 1 else [lines[:-1], lines[-1:]]  # the virtual best is set apart
    note = "PAR-2 is the mean CPU time in seconds, where an unsolved run counts as twice the limit."
    return _tabular(note, "l" + "r" * (len(headings) - 1), [[headings], *sections])


def problems_in_latex(rows: Sequence[Row]) -> str:
    """A line for each problem, with a column for each configuration."""
    configurations = by_configuration(rows)
    headings = ["problem", "answer", *(_stacked(name.split(", ")) for name in configurations)]
    lines = []
    for instance, runs in by_instance(rows).items():
        groups = grouped(runs, CONFIGURATION)
        fastest = min(map(median_seconds, groups.values()))
        answers = dict.fromkeys(answer_in_words(row) for row in runs if row["solved"])
        times = [_time(groups.get(key(each[0], CONFIGURATION), []), fastest) for each in configurations.values()]
        lines.append([escaped(instance), escaped(" or ".join(answers) or "unknown"), *times])
    note = (
        "Median CPU seconds, the least in bold, with (solved/runs) if only some were. TO: timed out. MO: out of memory."
    )
    return _tabular(note, "ll" + "r" * len(configurations), [[headings], lines])


def _time(runs: Sequence[Row], fastest: float) -> str:
    if not runs:
        return ""
    seconds, solved = median_seconds(runs), sum(row["solved"] for row in runs)
    if math.isinf(seconds):
        text = "/".join(dict.fromkeys(_failure(row) for row in runs if not row["solved"]))
    else:
        text = rf"\textbf{{{seconds:.2f}}}" if seconds == fastest else f"{seconds:.2f}"
    return f"{text} ({solved}/{len(runs)})" if 0 < solved < len(runs) else text


def _failure(row: Row) -> str:
    if timed_out(row):
        return "TO"
    return "MO" if row["limit_reached"] == "memory" else "failed"


def _stacked(words: Sequence[str]) -> str:
    """A heading of several lines, which keeps its column narrow."""
    return r"\begin{tabular}[b]{@{}r@{}}" + r"\\".join(map(escaped, words)) + r"\end{tabular}"


def _tabular(note: str, alignment: str, sections: Sequence[Sequence[Sequence[str]]]) -> str:
    body = "\n\\midrule\n".join("\n".join(" & ".join(line) + r" \\" for line in section) for section in sections)
    opening = [f"% {note}", f"{{{RULES}%", rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    return "\n".join([*opening, body, r"\bottomrule", r"\end{tabular}}", ""])


def escaped(text: str) -> str:
    """LaTeX that prints as this text. A character that the standard fonts lack is given by its code point."""
    return "".join(map(_character, unicodedata.normalize("NFC", " ".join(text.split()))))


def _character(character: str) -> str:
    if character in SPECIAL:
        return SPECIAL[character]
    if " " <= character <= "~" or LATIN_LETTER.match(character):
        return character
    return f"{{[}}U+{ord(character):04X}{{]}}"
