"""The statement for any problem and any claim, which lists the domains, edges and constraints."""

from ...checker.statement import plural
from ...frozen import frozen
from ..certified import Certified
from ..limits import MAX_ENTRIES, check_limit, entries
from ..syntax import checker, checkers_definitions, inline, integer, remark
from .interface import Bridge, vertex_remarks

FOR_CLASSES = ("Checker.Sorting", "Checker.Images")
FOR_INTEGERS = ("Checker.Integers",)


@frozen
class GeneralStatement:
    certified: Certified

    def words(self, certified: Certified) -> str:
        if not certified.says_only_whether:
            sentence = certified.claim.statement.removesuffix(".").replace(
                "the problem in problem.json", "this problem"
            )
            return sentence[0].lower() + sentence[1:]
        vertices = plural(certified.problem.vertices, "vertex", "vertices")
        colours = plural(certified.problem.colours, "colour")
        return f"this problem, of {vertices} and {colours}, has {'a' if certified.solutions else 'no'} solution"

    def definitions(self) -> str:
        certified = self.certified
        images = checker(*self._modules)
        claim = "" if certified.says_only_whether else f"\n{certified.claim_definition()}"
        return f"""\
{chr(10).join(checkers_definitions())}
{images}{vertex_remarks(certified.as_modelled)}{_integers(certified)}def problem : Problem where
{certified.problem_term()}{claim}"""

    def proposition(self, certified: Certified) -> str:
        if certified.says_only_whether:
            return ("" if certified.solutions else "¬ ") + "∃ x, problem.Solution x"
        return "claim.Holds problem"

    def by_evaluation(self, certified: Certified) -> None:
        return None

    def bridge(self, certified: Certified) -> Bridge:
        if not certified.says_only_whether:
            return Bridge("", "", "established", self._modules)
        found = "established.elim fun | [x], h => ⟨x, h.2.1 x (.head _)⟩"
        return Bridge(
            "",
            certified.claim_definition(),
            found if certified.solutions else "established",
            self._modules,
        )

    @property
    def _modules(self) -> tuple[str, ...]:
        if self.certified.problem.integers:
            return FOR_INTEGERS
        return FOR_CLASSES if "classes" in self.certified.stated else ()


def _integers(certified: Certified) -> str:
    """Those that the user named come first."""
    names, text = certified.names_of_integers, ""
    for number, each in enumerate(certified.problem.integers):
        text += remark(f"integer{number} is", names[number]) if number < len(names) else ""
        fields = integer(each.lowest), integer(each.highest), inline(each.digits), each.colour
        text += f"def integer{number} : Integer := ⟨{', '.join(map(str, fields))}⟩\n"
    return text


def general_statement(certified: Certified) -> GeneralStatement:
    check_limit(MAX_ENTRIES, entries(certified.problem), "the problem's lists have {} entries")
    return GeneralStatement(certified)
