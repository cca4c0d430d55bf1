"""Why is it impossible? The answer is a minimal set of named rules that clash, and a certificate that they do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...checker.statement import plural
from ...constraints.colours import Restriction
from ...constraints.stated import StatedModel, stated_model
from ...draw.style import shown
from ...errors import CertificationError, InputError, suggestion
from ...flat.constraints import Constraint, Count, Differ
from ...flat.integers import Inequality
from ...flat.problem import Problem
from ...flat.rule import Rule
from ...proof.certificate import Claim
from ..answer import Answer
from ..context import Context
from ..cores.removable import Removable, coloured_places, dropping, plain_colours
from ..cores.shrinking import minimal_clash
from ..events import Events, Result
from .faults import constraint_name

MOST_NAMED = 40
SCOPE = "the certificate is of the problem without the other rules, and does not cover that none of these can go"


def core(problem: Problem, context: Context, *, among: Sequence[str] | None) -> Events:
    """Rules that have no name, or are not `among` those given, always stay."""
    loosened = _with_givens_as_constraints(problem).without_implied()
    rules = _named_rules(loosened, names_every_constraint=not _has_named_rules(problem))
    rules = rules if among is None else _chosen(rules, among)
    if (witness := context.search_or_sweep(problem).next_solution()) is not None:
        answer = Answer("possible", solutions=[problem.solution(witness)], notes=("no rules clash",))
        yield Result(context.certify(answer, Claim("possible", problem, [witness])))
        return
    clashing = minimal_clash(loosened, rules, context.meter.report)
    reduced = dropping(loosened, set(rules).difference(clashing))
    search = context.search_or_sweep(reduced)
    if search.next_solution() is not None:
        raise CertificationError("the rules that were found to clash have a solution")
    names = [rule.name for rule in clashing]
    marked = frozenset(cell for rule in clashing for cell in rule.cells)
    reason = _in_words(names, len(rules), among is not None)
    answer = Answer("impossible", reason=reason, notes=(SCOPE,), extra={"core": names}, marked=marked)
    yield Result(context.certify(answer, Claim("impossible", reduced), search.refutation))


def _in_words(names: Sequence[str], out_of: int, were_chosen: bool) -> str:
    if not names:
        return f"the rules that {'were not chosen' if were_chosen else 'have no name'} clash by themselves"
    listed = "; ".join(names[:MOST_NAMED])
    if len(names) > MOST_NAMED:
        listed += f"; and {len(names) - MOST_NAMED} more, which --json lists"
    return f"{len(names)} of {plural(out_of, 'rule')} cannot {'hold' if len(names) == 1 else 'all hold'}: {listed}"


def _chosen(rules: Sequence[Removable], among: Sequence[str]) -> list[Removable]:
    wanted, known = set(among), [rule.name for rule in rules]
    if unknown := sorted(wanted.difference(known)):
        raise InputError(f"there is no rule {unknown[0]!r:.80}" + suggestion(unknown[0], known))
    return [rule for rule in rules if rule.name in wanted]


def _has_named_rules(problem: Problem) -> bool:
    """Did the author of a model name any? A problem that is read from a file has few names, or none."""
    model = stated_model(problem)
    rules = [] if model is None else [*problem.rules(), *model.rules_of_givens.values()]
    return any(rule.words and not rule.only_defines and rule.role != "implied" for rule in rules)


def _named_rules(problem: Problem, names_every_constraint: bool) -> list[Removable]:
    """Rules that share a name are one."""
    positions, cells = defaultdict[str, list[int]](list), defaultdict[str, set[int]](set)
    for position, constraint in enumerate(problem.constraints):
        rule = constraint.rule or Rule(constraint.label)
        name = rule.name or rule.words or (_name_by_position(problem, position) if names_every_constraint else "")
        if name and not rule.only_defines and not _is_a_range(problem, constraint):
            positions[name].append(position)
            cells[name].update(rule.cells)
    return [Removable(name, name, tuple(own), cells=frozenset(cells[name])) for name, own in positions.items()]


def _is_a_range(problem: Problem, constraint: Constraint) -> bool:
    """It is part of what an integer is. A problem file does not say which of its rules only define things."""
    match problem.inequality(constraint):
        case Inequality([(number, 1)], [], None, most, []):
            return most == problem.integers[number].highest
    return False


def _name_by_position(problem: Problem, position: int) -> str:
    constraint = problem.constraints[position]
    if isinstance(constraint, Differ) and constraint.size == 2:
        return " ≠ ".join(map(problem.vertex_name, constraint.vertices))
    return constraint_name(problem, position)


def _with_givens_as_constraints(problem: Problem) -> Problem:
    """A given narrows a domain, which has no name. Where colours look alike it may also widen one, and has to stay."""
    if problem.has_look_alikes:
        return problem
    colours, model = plain_colours(problem), stated_model(problem)
    left = {place: set(colours) for place in coloured_places(problem)}
    givens = []
    for place, allowed, rule in _stated_givens(model) if model else ():
        if place in left:
            left[place] &= allowed
            givens.append(_given(place, allowed, rule))
    for place, allowed in left.items():
        if allowed != set(domain := problem.domain(place)):
            values = " or ".join(shown(problem, problem.value(colour)) for colour in domain) or "nothing"
            givens.append(_given(place, domain, Rule(f"{problem.vertex_name(place)}={values}", "clue", (place,))))
    if not givens:
        return problem
    domains = {**problem.domains, **dict.fromkeys(left, colours)}
    return replace(problem, constraints=[*problem.constraints, *givens], domains=domains)


def _stated_givens(model: StatedModel) -> Iterator[tuple[int, set[int], Rule]]:
    for position, rule in model.rules_of_givens.items():
        if isinstance(given := model.statements[position], Restriction):
            yield given.place, {model.bindings[given.place].colours[colour] for colour in given.colours}, rule


def _given(place: int, colours: Iterable[int], rule: Rule) -> Count:
    statements = [(place, colour) for colour in sorted(colours)]
    return Count(statements, min=1, label=rule.words, rule=rule if rule.words else None)
