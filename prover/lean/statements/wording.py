"""The English that the statements of graphs and of general problems share."""

from ...flat.problem import Problem
from ..syntax import remark


def counted(number: int, singular: str, plural: str) -> str:
    noun = singular if number == 1 else plural
    return f"{number} {noun}"


def vertex_remarks(problem: Problem) -> str:
    """A comment for each vertex that has a name other than its number."""
    remarks = []
    for vertex, name in enumerate(problem.legend.vertex_names):
        if name != str(vertex):
            remarks.append(remark(f"vertex {vertex} is", name))
    return "".join(remarks)
