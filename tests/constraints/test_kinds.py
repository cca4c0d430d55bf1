"""Each kind of statement has the same solutions by its meaning as by its lowering."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from prover import Board, CertificationError, Model
from prover.constraints.flags import Flag
from prover.constraints.loop import Loop
from prover.constraints.statement import Statement
from prover.solve.search import probe


def by_meaning(problem):
    """Try every colour on the places, and both values of every object and flag. Other helpers are never read."""
    stated = problem.stated
    coloured = problem.legend.scene is None or problem.legend.scene.coloured
    choices = [problem.domain(vertex)[:1] or [0] for vertex in range(problem.vertices)]
    choices[: problem.visible] = map(problem.domain, range(problem.visible))
    for place in range(len(stated.places)) if coloured else ():
        own = [colour for colour in stated.bindings[place].colours.values() if problem.value(colour) == colour]
        choices[place] = {*own, *problem.domain(place)}
    for integer in stated.chosen_integers.values():
        choices[integer.first : integer.digits.stop] = [(integer.colour - 1, integer.colour)] * len(integer.digits)
    for flag in (each for each in stated.statements if isinstance(each, Flag)):
        vertex, colours = stated.bindings[flag.variable]
        choices[vertex] = colours.values()
    return {each[: problem.visible] for each in product(*choices) if stated.broken_by(each) is None}


def by_lowering(problem):
    return {each[: problem.visible] for each in probe(replace(problem), all_solutions=True).solutions()}


def some(draw, things, most=4):
    return draw(st.lists(st.sampled_from(things), max_size=most))


def facts(draw, model, most=4):
    every = [model.has(vertex, colour) for vertex in model.vertices for colour in range(3)]
    return some(draw, every + [~fact for fact in every], most)


def total(draw, model):
    return model.sum([draw(st.integers(-3, 3)) * fact for fact in facts(draw, model)]) + draw(st.integers(-2, 2))


def comparison(draw, model):
    left = total(draw, model)
    return draw(st.sampled_from([left <= 0, left == 1, left != 0, left > 1]))


BOUND = st.none() | st.integers(-1, 4)
AMOUNT = st.none() | st.integers(1, 3) | st.tuples(st.integers(0, 2), st.integers(2, 4))


def counts(draw, model):
    model.between(draw(BOUND), draw(BOUND), facts(draw, model), only_if=facts(draw, model, 2))


def sums(draw, model):
    model.between(draw(BOUND), draw(BOUND), total(draw, model), only_if=facts(draw, model, 2))


def comparisons(draw, model):
    model.require(comparison(draw, model), only_if=[comparison(draw, model)])


def parity(draw, model):
    draw(st.sampled_from([model.odd, model.even]))(total(draw, model), only_if=facts(draw, model, 1))


def flags(draw, model):
    flag = model.flag()
    model.equivalent(flag, facts(draw, model, 2))
    model.exactly(1, [flag, model.any_of(facts(draw, model, 3))])


def differ(draw, model):
    model.differ(some(draw, model.vertices))


def distinct_sum(draw, model):
    model.distinct_sum(draw(st.integers(0, 4)), some(draw, model.vertices, 3))


def runs(draw, model):
    model.runs(some(draw, [None, 1, 2], 2), facts(draw, model, 6))


def network(draw, model):
    model.network([(draw(st.integers(0, 3)), draw(st.integers(0, 3)), fact) for fact in facts(draw, model, 5)])


def connected(draw, model):
    model.connected(1)
    for _ in range(draw(st.integers(0, 2))):
        model.hub(draw(st.integers(0, 1)), some(draw, model.vertices, 2))


def look_alikes(draw, model):
    model.flag()
    twin = model.look_alike(1)
    for vertex in some(draw, model.vertices, 3):
        model.restrict(vertex, [twin, *some(draw, [0, 1, 2], 2)])
    model.connected(twin)


def loop(draw, board):
    board.choose_edges().loop(some(draw, board.cells, 2))


def path(draw, board):
    start, end = (draw(st.sampled_from(board.cells)) for _ in range(2))
    board.choose_edges().path(start, end, some(draw, board.cells, 2))


def paths(draw, board):
    ends = draw(st.permutations(board.cells))[: draw(st.sampled_from([2, 4, 0, 3]))]
    board.choose_edges().paths(
        {end: draw(st.sampled_from(["a", None, "b"])) for end in ends}, some(draw, board.cells, 1)
    )


def tree(draw, board):
    board.choose_edges().tree(some(draw, board.cells, 3))


def forest(draw, board):
    board.choose_edges().no_cycle()


def matching(draw, board):
    board.choose_edges().perfect_matching()


def connected_edges(draw, board):
    edges = board.choose_edges()
    board.exactly(1, map(edges.visits, some(draw, board.cells, 3)))
    edges.connected()


def tiles(draw, board):
    pieces = draw(st.sampled_from(["##", {"L": "##/#.", "dot": "#"}]))
    lay = draw(st.sampled_from([board.tile, board.pack]))
    lay(pieces, copies=draw(AMOUNT), turns=pieces == "##", flips=False)


def regions(draw, board):
    held = draw(st.none() | st.lists(st.sampled_from(board.cells), unique=True, min_size=1, max_size=3))
    within = {cell: [cell, *some(draw, board.cells, 5)] for cell in held[:1]} if held and draw(st.booleans()) else None
    division = board.divide(size=draw(AMOUNT), number=draw(AMOUNT), holding=held, within=within)
    if draw(st.booleans()):
        member = draw(st.sampled_from([fact for region in division for fact in region.members.values()]))
        board.exactly(1, [member, division.together(board.cells[0], board.cells[-1])])


def sized_regions(draw, board):
    sizes = {cell: draw(st.integers(1, 4)) for cell in some(draw, board.cells, 2)}
    board.divide_by_size(sizes, largest=draw(st.none() | st.integers(2, 4)))


def holes(draw, board):
    board.connected("black")
    board.differ(some(draw, board.vertices, 3))


def amount(draw, model):
    """A sum of the integers that `empty_model` gives, and perhaps of a fact."""
    x, y, z = model.unknowns
    return draw(st.sampled_from([x, y, z, x + y, 2 * z - 1, x - z, 1 - y, y + (x > 0), 0 * x + 2]))


def amounts(draw, model, number):
    return [amount(draw, model) for _ in range(number)]


def relation(draw, model, left):
    right = amount(draw, model)
    model.require(draw(st.sampled_from([left == right, left <= right, left != right, ~(left > right)])))


def linear(draw, model):
    model.between(draw(BOUND), draw(BOUND), amount(draw, model), only_if=[amount(draw, model) != 1])


def absolute(draw, model):
    relation(draw, model, abs(amount(draw, model)))


def maximum(draw, model):
    relation(draw, model, draw(st.sampled_from([model.maximum, model.minimum]))(amounts(draw, model, 3)))


def products(draw, model):
    relation(draw, model, model.unknowns[draw(st.integers(0, 2))] * amount(draw, model))


def quotient(draw, model):
    relation(draw, model, amount(draw, model) // (amount(draw, model) - model.unknowns[0]))


def remainder(draw, model):
    relation(draw, model, amount(draw, model) % (amount(draw, model) - model.unknowns[0]))


def element(draw, model):
    relation(draw, model, model.element([*amounts(draw, model, 2), 2], model.unknowns[draw(st.integers(0, 2))]))


def distinct(draw, model):
    scale = draw(st.sampled_from([1, 5000]))
    model.differ([scale * each for each in amounts(draw, model, draw(st.integers(2, 4)))])


def table(draw, model):
    rows = draw(st.lists(st.tuples(*[st.none() | st.integers(-1, 3)] * 2), max_size=5))
    model.table(amounts(draw, model, 2), rows, allowed=draw(st.booleans()))


def automaton(draw, model):
    steps = draw(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2), st.integers(0, 1)), min_size=3, max_size=9))
    model.automaton(amounts(draw, model, draw(st.integers(1, 3))), steps, 0, some(draw, [0, 1], 2))


def circuit(draw, model):
    model.circuit([*draw(st.permutations(model.unknowns)), *amounts(draw, model, draw(st.integers(0, 1)))])


def no_overlap(draw, model):
    model.no_overlap(draw(st.permutations(model.unknowns)), [amount(draw, model), 1, draw(st.integers(0, 2))])


def cumulative(draw, model):
    durations, demands = ([amount(draw, model), 1, draw(st.integers(0, 2))] for _ in range(2))
    model.cumulative(model.unknowns, durations, demands, amount(draw, model))


ON_INTEGERS = [linear, absolute, maximum, products, quotient, remainder, element]
ON_INTEGERS += [distinct, table, automaton, circuit, no_overlap, cumulative]
ON_A_GRAPH = [counts, sums, comparisons, parity, flags, differ, distinct_sum, runs, network, connected, look_alikes]
ON_A_BOARD = [loop, path, paths, tree, forest, matching, connected_edges, tiles, regions, sized_regions, holes]


def empty_model(draw, kind):
    if kind in ON_INTEGERS:
        model = Model()
        model.unknowns = [model.integer("x", -1, 3), model.integer("y", 0, 3), model.integer("z", draw(BOUND) or 0, 4)]
        return model
    if kind in ON_A_BOARD:
        return Board(2, 3, holes=some(draw, [(0, 0), (1, 1), (1, 2)], 2) if draw(st.booleans()) else ())
    return Model(range(4), some(draw, [(0, 1), (1, 2), (2, 3), (0, 3), (1, 1), (0, 2)]), colours=3)


@pytest.mark.parametrize("kind", ON_A_GRAPH + ON_A_BOARD + ON_INTEGERS, ids=lambda kind: kind.__name__)
def test_meaning_and_lowering_agree(kind):
    sizes = set()

    @settings(max_examples=20)
    @given(st.data())
    def attempt(data):
        model = empty_model(data.draw, kind)
        kind(data.draw, model)
        problem = model.problem()
        meant = by_meaning(problem)
        assert by_lowering(problem) == meant
        sizes.add(len(meant))

    attempt()
    assert len(sizes) > 1


def test_every_kind_of_statement_is_among_those_tested():
    def leaves(kind):
        """A dataclass with slots is made twice, so kinds go by name."""
        return {name for each in kind.__subclasses__() for name in leaves(each)} or {kind.__name__}

    met = set()

    @settings(max_examples=6)
    @given(st.data())
    def attempt(data):
        for kind in ON_A_GRAPH + ON_A_BOARD + ON_INTEGERS:
            model = empty_model(data.draw, kind)
            kind(data.draw, model)
            met.update(type(each).__name__ for each in model.problem().stated.statements)

    attempt()
    assert met == leaves(Statement)


@pytest.mark.parametrize("backend", ["cadical", "cpsat", "search"])
@pytest.mark.parametrize("question", ["prove", "count", "maximise"])
def test_a_solution_of_a_wrong_lowering_is_never_shown(question, backend, monkeypatch, forked):
    monkeypatch.setattr(Loop, "lower", lambda loop, flat: None)
    board = Board(1, 3)
    edges = board.choose_edges()
    edges.loop()
    board.objective(edges.number)
    with pytest.raises(CertificationError, match=r"lowered wrongly.*Loop"):
        getattr(prover, question)(board, backend=backend)
