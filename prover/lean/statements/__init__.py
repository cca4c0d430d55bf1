"""What a file's theorem says, and how it is tied to the checker: for a balanced grid, a graph, or any problem."""

from ..certified import Certified
from ..limits import check_choices
from .general import general_statement
from .graph import graph_statement
from .grid import grid_statement
from .interface import TheoremStatement


def statement_of(certified: Certified) -> TheoremStatement:
    """The plainest statement that fits the problem's data, and the claim."""
    check_choices(certified.problem.domains)
    if certified.says_only_whether:
        for attempt in (grid_statement, graph_statement):
            statement = attempt(certified.as_modelled)
            if statement is not None:
                return statement
    return general_statement(certified)
