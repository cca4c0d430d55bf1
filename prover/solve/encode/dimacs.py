"""Writing an encoding as DIMACS CNF, with comments that say what the colour variables mean."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain
from typing import TextIO

from ...flat.grid import cell_name
from .encoding import Encoding
from .variables import Variables


def write_dimacs(encoding: Encoding, file: TextIO) -> None:
    formula = encoding.formula
    file.writelines(_comments(encoding.variables, range(formula.true)))
    file.write(header_line(formula.variables, len(formula.clauses)))
    file.writelines(map(clause_line, formula.clauses))


def write_core(encoding: Encoding, file: TextIO, positions: Sequence[int]) -> list[bytes]:
    """Write the clauses at these positions alone. Returns the text of each, for a proof to delete them by."""
    clauses = [encoding.formula.clauses[position] for position in positions]
    file.writelines(_comments(encoding.variables, set(map(abs, chain.from_iterable(clauses)))))
    file.write(header_line(encoding.formula.variables, len(clauses)))
    text = "".join(map(clause_line, clauses))
    file.write(text)
    return text.encode().splitlines()


def _comments(variables: Variables, described: Container[int]) -> Iterator[str]:
    for variable, _, _, line in meanings_in_numbers(variables, described):
        yield f"c {variable}: {line}\n"
    yield f"c {variables.true}: always true\n"


def header_line(variables: int, clauses: int) -> str:
    return f"p cnf {variables} {clauses}\n"


def clause_line(clause: Sequence[int]) -> str:
    """No literal is repeated: cake_lpr rejects that."""
    literals = tuple(clause if len(set(clause)) == len(clause) else dict.fromkeys(clause))
    return "%d " * len(literals) % literals + "0\n"


def meanings_in_numbers(
    variables: Variables, described: Container[int] | None = None
) -> Iterator[tuple[int, int, int, str]]:
    """Each colour variable, or each of those described, with its vertex, its colour and a sentence that says so."""
    shape, visible = variables.problem.shape, variables.problem.visible
    for vertex, literals in enumerate(variables.table):
        for colour, literal in literals.items():
            if 0 < literal < variables.true and (described is None or literal in described):
                cell = f" ({cell_name(divmod(vertex, shape[1]))})" if shape and vertex < visible else ""
                otherwise = f", else colour {min(literals)}" if len(literals) == 2 else ""
                yield literal, vertex, colour, f"vertex {vertex}{cell} has colour {colour}{otherwise}"
