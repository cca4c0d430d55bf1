"""Each rule of the checker, with a step that it must accept and forgeries that it must reject."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forging import by_sum, define, objection
from oracle import all_colourings, problems
from prover import Connected, Count, Differ, Problem, balanced_grid
from prover.checker.problem_file import read_problem
from prover.checker.rules import Rules
from prover.checker.strict import Rejected
from prover.flat.grid import grid_edges
from prover.solve.encode.variables import Variables

# With two colours, variable v + 1 says that vertex v is black, and the next variable is always true.
ONE_OR_TWO = Problem(3, 2, constraints=[Count([(0, 1), (1, 1), (2, 1)], min=1, max=2)])
PATH = Problem(3, 2, [(0, 1), (1, 2)], [Connected(1), Count([(0, 1)], min=1), Count([(0, 1), (2, 1)], min=1)])


class TestDefine:
    def test_accepts_a_conjunction(self):
        assert objection(ONE_OR_TWO, define(5, 2, [1, 2]), ([-5, 1], by_sum(["define", 5]))) is None

    @pytest.mark.parametrize(
        ("steps", "why"),
        [
            ([define(5, 1, [1]), define(5, 1, [-1])], "defined twice"),
            ([define(2, 1, [1])], "defined twice"),
            ([define(4, 1, [])], "defined twice"),
            ([define(-5, 1, [1])], "defined twice"),
            ([define(5, 1, [-5])], "before it has a meaning"),
            ([define(5, 1, [6]), define(6, 1, [-5])], "before it has a meaning"),
            ([define(5, 1, [0])], "before it has a meaning"),
            ([define(5, True, [1])], "must be an integer"),
            ([define(5, 1, [1, 2]) | {"weights": [1, -1]}], "not positive"),
            ([define(5, 1, [1, 2]) | {"weights": [1]}], "list of 2"),
            ([define(5, 2, [1, 2]) | {"weights": [1, 2]}, ([-5, 1], by_sum(["define", 5]))], "do not imply"),
            ([([5], by_sum())], "before it has a meaning"),
        ],
    )
    def test_rejects(self, steps, why):
        assert why in objection(ONE_OR_TWO, *steps)


class TestSum:
    def test_accepts_what_bounds_imply(self):
        assert (
            objection(ONE_OR_TWO, ([1, 2, 3], by_sum(["min", 0])), ([-1, -2, -3], by_sum(["max", 0], times=[3])))
            is None
        )

    @pytest.mark.parametrize(
        ("clause", "reason", "why"),
        [
            ([1, 2], by_sum(["min", 0]), "do not imply"),
            ([-1, -2], by_sum(["max", 0]), "do not imply"),
            ([], by_sum(), "do not imply"),
            ([-4], by_sum(), "do not imply"),
            ([], by_sum(["min", 0], ["max", 0], times=[-1, -1]), "not positive"),
            ([1, 2, 3], by_sum(["min", -1]), "out of range"),
            ([1, 2, 3], by_sum(["min", False]), "must be an integer"),
            ([-1, -2], by_sum(["differ", 0, 1]), "not of kind differ"),
            ([1], by_sum(["define", 5]), "leaves a cited define open"),
            ([1], by_sum(["faith", 0]), "no bound"),
            ([1], {"rule": "faith"}, "no rule"),
            ([1, 2, 3], by_sum(["min", 0], also=1), "unknown key"),
        ],
    )
    def test_rejects(self, clause, reason, why):
        assert why in objection(ONE_OR_TWO, define(5, 1, [1]), (clause, reason))

    def test_colours_and_differs(self):
        edge = Problem(2, 3, constraints=[Differ([0, 1])])
        true = [
            ([1, 2, 3], by_sum(["some_colour", 0])),
            ([-1, -2], by_sum(["one_colour", 0])),
            ([-1, -4], by_sum(["differ", 0, 0])),
        ]
        assert objection(edge, *true) is None
        assert "do not imply" in objection(edge, ([1, 2], by_sum(["some_colour", 0])))
        assert "do not imply" in objection(edge, ([-1, -5], by_sum(["differ", 0, 0], ["differ", 0, 1])))


def cut(side, inside, outside, constraint=0):
    return {"rule": "cut", "constraint": constraint, "side": side, "inside": inside, "outside": outside}


class TestCut:
    ends = (["vertex", 0], ["vertex", 2])

    def test_accepts_separators_edges_and_counts(self):
        assert objection(PATH, ([-1, -3, 2], cut([0], *self.ends))) is None
        assert objection(PATH, define(5, 2, [1, 2]), ([-3, 5], cut([0], ["count", 1], ["vertex", 2]))) is None

    @pytest.mark.parametrize(
        ("clause", "reason", "why"),
        [
            ([-1, -3], cut([0], *ends), "does not separate"),
            ([-1, -3, -2], cut([0], *ends), "does not separate"),
            ([-1, -3, 5], cut([0], *ends), "does not separate"),  # 5 is "both white"
            ([-1, 2], cut([0], *ends), "need not hold"),
            ([-1, -3], cut([0, 1, 2], *ends), "need not hold"),
            ([-1, 2], cut([0], ["vertex", 0], ["vertex", 0]), "need not hold"),
            ([-1, 2], cut([0], ["vertex", 0], ["count", 2]), "need not hold"),
            ([-1, -3, 2], cut([0], *ends, constraint=1), "not of kind connected"),
            ([-1, -3, 2], cut([-3], *ends), "out of range"),
        ],
    )
    def test_rejects(self, clause, reason, why):
        assert why in objection(PATH, define(5, 2, [-1, -2]), (clause, reason))


def test_weights_count_in_every_rule():
    heavy = replace(PATH, constraints=[Connected(1), Count([(0, 1), (2, 1)], min=2, weights=[1, 2])])
    assert objection(heavy, ([3], by_sum(["min", 1]))) is None
    assert "do not imply" in objection(heavy, ([1], by_sum(["min", 1])))
    assert objection(heavy, ([-1, 2], cut([0], ["vertex", 0], ["count", 1]))) is None
    assert "need not hold" in objection(heavy, ([-3, 2], cut([0], ["count", 1], ["vertex", 2])))
    either = define(5, 2, [1, 2]) | {"weights": [2, 2]}
    assert "does not map" in objection(heavy, order([0, 1]), mapping(vertices=[2, 1, 0]))
    assert "does not separate" in objection(PATH, either, ([-1, -3, 5], cut([0], ["vertex", 0], ["vertex", 2])))


def walls(n, anchors=None, constraint=None):
    anchors = anchors or [["count", 0], ["count", n], ["count", n - 1], ["count", 2 * n - 1]]
    constraint = 2 * n if constraint is None else constraint
    return {"rule": "walls", "constraint": constraint, "rows": n, "columns": n, "anchors": anchors, "first": 100}


def wall(start, end, side=0):
    return {"rule": "wall", "side": side, "from": start, "to": end}


class TestWall:
    grid = balanced_grid(3, 2)  # from the top, the inner points are 100 101 / 102 103

    def test_accepts_start_spread_and_exits(self):
        steps = [
            define(20, 1, [1, 4]),
            ([2, 100], wall([0, 1], [1, 1])),
            ([-100, 5, 102], wall([1, 1], [2, 1])),
            ([-102, 8], wall([2, 1], [3, 1])),
            ([-102, 7, -20], wall([2, 1], [2, 0])),
            ([-101, 6, -3], wall([1, 2], [1, 3])),
        ]
        assert objection(self.grid, walls(3), *steps) is None

    @pytest.mark.parametrize(
        ("clause", "reason", "why"),
        [
            ([3, 100], wall([0, 1], [1, 1]), "may be in use"),
            ([2, 101], wall([0, 1], [1, 1]), "wrong point"),
            ([2, 104], wall([0, 1], [1, 1]), "wrong point"),
            ([5, 102], wall([1, 1], [2, 1]), "no wall need reach"),
            ([-100, 2], wall([1, 1], [0, 1]), "not one step"),
            ([-100, 5, 103], wall([1, 1], [2, 2]), "not one step"),
            ([1, 100], wall([0, 0], [1, 0]), "neither the top nor"),
            ([-102, 7], wall([2, 1], [2, 0]), "corner"),
            ([-100, 1, -4], wall([1, 1], [1, 0]), "corner"),
            ([-100, 1, -20], wall([1, 1], [1, 0]), "corner"),  # 20 takes in a cell beyond the exit
            ([-102, 7, -21], wall([2, 1], [2, 0]), "corner"),  # 21 is "at least none"
            ([2, 100], wall([0, 1], [1, 1], side=4), "out of range"),
        ],
    )
    def test_rejects(self, clause, reason, why):
        assert why in objection(self.grid, walls(3), define(20, 1, [1, 4]), define(21, 0, [1]), (clause, reason))

    @pytest.mark.parametrize("adjacency", ["king", "torus"])
    def test_needs_the_plain_grid(self, adjacency):
        assert "not that grid" in objection(balanced_grid(3, 2, adjacency=adjacency), walls(3))

    def test_needs_the_colour_on_every_border(self):
        two = balanced_grid(2, 1)
        sums = [replace(count, min=k, max=k) for count, k in zip(two.constraints, (1, 1, 2, 0), strict=False)]
        assert "border line" in objection(replace(two, constraints=[*sums, Connected(1)]), walls(2))
        assert "border line" in objection(balanced_grid(3, 0), walls(3))
        assert "border line" in objection(self.grid, walls(3, [["count", 0]] * 4))
        assert "border line" in objection(balanced_grid(3, 3, connect="both"), walls(3, constraint=7))

    def test_points_have_one_meaning(self):
        assert "defined twice" in objection(self.grid, walls(3), walls(3))
        assert "defined twice" in objection(self.grid, walls(3), define(115, 1, [1]))


def derive(*bounds, **more):
    return {"rule": "derive", "bounds": list(bounds), **more}


class TestDerive:
    triangle = Problem(3, 2, constraints=[Count([(u, 1), (v, 1)], max=1) for u, v in ((0, 1), (1, 2), (0, 2))])
    pairs = (["max", 0], ["max", 1], ["max", 2])

    def test_accepts_rounding(self):
        two_of_three = self.triangle.with_constraint(Count([(0, 1), (1, 1), (2, 1)], min=2))
        assert objection(two_of_three, derive(*self.pairs, divisor=2), ([], by_sum(["derived", 0], ["min", 3]))) is None

    def test_accepts_literals_and_cuts(self):
        separator = ["clause", [-1, -3, 2], cut([0], ["vertex", 0], ["vertex", 2])]
        assert objection(PATH, derive(separator, ["literal", 2]), ([-3, 2], by_sum(["derived", 0], ["min", 1]))) is None

    @pytest.mark.parametrize(
        ("steps", "why"),
        [
            ([derive(*pairs, divisor=0)], "divisor is not positive"),
            ([derive(*pairs, divisor=-2)], "divisor is not positive"),
            ([derive(*pairs, divisor=2.0)], "must be an integer"),
            ([derive(*pairs, times=[1, 1, -1])], "not positive"),
            ([derive(["derived", 0])], "out of range"),
            ([derive(*pairs), derive(["derived", -1])], "out of range"),
            ([derive(["literal", 9])], "before it has a meaning"),
            ([define(5, 1, [1]), derive(["define", 5])], "leaves a cited define open"),
            ([derive(["clause", [1], by_sum()])], "no bound"),
            ([derive(*pairs, divisor=2), ([-1], by_sum(["derived", 0]))], "do not imply"),
            ([derive(*pairs, divisor=3), ([-1, -2], by_sum(["derived", 0]))], "do not imply"),
            ([derive(["literal", -4]), ([], by_sum(["derived", 0]))], "do not imply"),
        ],
    )
    def test_rejects(self, steps, why):
        assert why in objection(self.triangle, *steps)

    def test_rejects_a_false_cut(self):
        assert "does not separate" in objection(
            PATH, derive(["clause", [-1, -3], cut([0], ["vertex", 0], ["vertex", 2])])
        )

    def test_is_not_in_format_1(self):
        assert "no rule" in objection(self.triangle, derive(*self.pairs), claim={"format": 1})


def crossing(at, constraints=None, rows=3, columns=3, **more):
    return {
        "rule": "crossing",
        "constraints": constraints or [6, 7],
        "rows": rows,
        "columns": columns,
        "at": at,
        **more,
    }


class TestCrossing:
    grid = balanced_grid(3, 2, connect="both")  # round the border, the variables are 1 2 3 6 9 8 7 4

    def test_accepts_squares_and_the_border(self):
        steps = [
            ([-2, 3, -6, 5], crossing([1, 2], square=[0, 1])),
            ([-1, 3, -9, 7], crossing([2, 4])),
            define(20, 1, [-8, -4]),
            ([-2, 3, -9, -20], crossing([2, 4])),
        ]
        assert objection(self.grid, *steps) is None
        assert objection(replace(self.grid, edges=self.grid.edges[1:]), *steps) is None

    @pytest.mark.parametrize(
        ("clause", "reason", "why"),
        [
            ([-1, 3, -9], crossing([2, 4]), "need not alternate"),
            ([3, -9, 7], crossing([2, 4]), "need not alternate"),
            ([-1, 3, -9, 6], crossing([2, 4]), "need not alternate"),  # the last comes before the third
            ([-1, 3, -9, 5], crossing([2, 4]), "need not alternate"),  # the middle cell is not on the border
            ([-1, 3, -9, -20], crossing([2, 4]), "need not alternate"),  # 20 takes in a cell before the third
            ([-1, 3, -9, -21], crossing([2, 4]), "need not alternate"),  # 21 is "at least none"
            ([-1, 9, -3, 7], crossing([4, 2]), "not in order"),
            ([-1, -3, -9, -7], crossing([2, 4], constraints=[6, 6]), "the same"),
            ([-1, 3, -9, 7], crossing([2, 4], constraints=[6, 0]), "not of kind connected"),
            ([-3, 4, -7, 6], crossing([1, 2], square=[0, 2]), "out of range"),
            ([-1, 2, -3, 4], crossing([1, 2], rows=1, columns=9), "not lie in that grid"),
            ([-1, 2, -4, 3], crossing([1, 2], rows=2, columns=2), "not lie in that grid"),
        ],
    )
    def test_rejects(self, clause, reason, why):
        assert why in objection(self.grid, define(20, 1, [-7, -6]), define(21, 0, [-7]), (clause, reason))

    @pytest.mark.parametrize("adjacency", ["king", "torus"])
    def test_needs_a_plane_grid(self, adjacency):
        other = balanced_grid(3, 2, connect="both", adjacency=adjacency)
        assert "not lie in that grid" in objection(other, ([-1, 3, -9, 7], crossing([2, 4])))

    def test_is_not_in_format_1(self):
        assert "no rule" in objection(self.grid, ([-1, 3, -9, 7], crossing([2, 4])), claim={"format": 1})

    @pytest.mark.parametrize("shape", [(2, 2), (2, 4), (3, 3)])
    def test_no_accepted_crossing_excludes_a_solution(self, shape):
        (rows, columns), size = shape, shape[0] * shape[1]
        problem = Problem(size, 2, grid_edges(*shape), [Connected(0), Connected(1)])
        rules, solutions = Rules(read_problem(problem.to_json()), None), all_colourings(problem)
        rings = [{}, *({"square": [r, c]} for r in range(rows - 1) for c in range(columns - 1))]
        accepted = 0
        for white, black in product(combinations(range(size), 2), repeat=2):
            clause = [v + 1 for v in white] + [-v - 1 for v in black]
            for ring, at in product(rings, combinations(range(1, 7), 2)) if set(white).isdisjoint(black) else ():
                with suppress(Rejected):
                    rules.read(crossing(list(at), [0, 1], rows, columns, **ring), iter([clause]))
                    assert not any([s[v] for v in (*white, *black)] == [0, 0, 1, 1] for s in solutions)
                    accepted += 1
        assert accepted >= 2


def order(*statements):
    return {"rule": "order", "statements": list(statements)}


def mapping(equal=(), **images):
    return {"rule": "mapping", "equal": list(equal), **images}


def step(number, of=0):
    return {"rule": "symmetry", "mapping": of, "step": number}


class TestSymmetry:
    edge = Problem(2, 2, constraints=[Differ([0, 1])])
    mirror = (2, 1, 0, 5, 4, 3, 8, 7, 6)

    def test_accepts_a_chain(self):
        steps = [order([0, 1], [1, 1], [3, 1]), define(11, 3, [10, 10, -1, 3]), mapping([11], vertices=self.mirror)]
        assert objection(balanced_grid(3, 2), *steps, ([1, -3], step(0)), ([-11, 4, -6], step(1))) is None
        assert "not that step" in objection(balanced_grid(3, 2), *steps, ([4, -6], step(1)))
        assert "not that step" in objection(balanced_grid(3, 2), *steps, ([-1, 3], step(0)))

    def test_rejects_a_false_chain(self):
        steps = [order([0, 1], [3, 1]), define(11, 0, [1]), mapping([11], vertices=self.mirror)]
        assert "means something else" in objection(balanced_grid(3, 2), *steps)

    @pytest.mark.parametrize(
        ("change", "images"),
        [
            (lambda p: p.narrowed({0: [1]}), {"vertices": mirror}),
            (lambda p: replace(p, constraints=[*p.constraints, Count([(0, 1)], min=1)]), {"vertices": mirror}),
            (
                lambda p: replace(p, constraints=[*p.constraints, Count([(0, 1), (0, 1), (2, 1)], min=2)]),
                {"vertices": mirror},
            ),
            (lambda p: replace(p, constraints=[*p.constraints, Differ([0, 1])]), {"vertices": mirror}),
            (lambda p: replace(p, edges=p.edges[1:]), {"vertices": mirror}),
            (lambda p: p, {"vertices": [3, 4, 5, 0, 1, 2, 6, 7, 8]}),  # a row swap
            (lambda p: p, {"colours": [1, 0]}),
        ],
    )
    def test_rejects_what_is_no_symmetry(self, change, images):
        assert "does not map" in objection(change(balanced_grid(3, 2)), order([0, 1]), mapping(**images))

    def test_edges_matter_only_if_a_colour_is_connected(self):
        swap = mapping(vertices=[3, 4, 5, 0, 1, 2, 6, 7, 8])
        assert objection(balanced_grid(3, 2, connect="none"), order([0, 1]), swap) is None

    def test_rejects_two_orders_and_non_bijections(self):
        assert "two orders" in objection(self.edge, order([0, 1]), mapping(vertices=[1, 0]), order([1, 1]))
        assert "not a bijection" in objection(self.edge, order([0, 1]), mapping(vertices=[1, 1]))
        assert "before the order" in objection(self.edge, mapping(vertices=[1, 0]))

    def test_is_barred_from_counts(self):
        assert "no rule" in objection(self.edge, order([0, 1]), claim={"claim": "unique", "solutions": [[1, 0]]})

    def test_must_keep_the_bound_of_an_optimum(self):
        claim = {"claim": "minimum", "colours": [1], "lower": 1, "upper": 1, "solutions": [[1, 0]]}
        assert "does not map" in objection(Problem(2, 2), order([0, 1]), mapping(colours=[1, 0]), claim=claim)


class TestBlock:
    problem = Problem(3, 2, helpers=1)
    block = (("rule", "block"), ("solution", 0))

    def objection(self, clause, kind="unique", solutions=([1, 0, 1],)):
        return objection(self.problem, (clause, dict(self.block)), claim={"claim": kind, "solutions": solutions})

    def test_blocks_exactly_the_visible_vertices(self):
        assert self.objection([-1, 2]) is None
        for clause in ([-1], [1, 2], [-1, 2, -3]):
            assert "does not negate" in self.objection(clause)

    def test_is_only_for_counts(self):
        assert "no rule" in self.objection([-1, 2], "impossible", [])

    def test_solutions_must_differ_beyond_helpers(self):
        assert "listed twice" in self.objection([-1, 2], "unique", [[1, 0, 1], [1, 0, 0]])


def test_no_accepted_step_excludes_a_solution():
    """Throw random clauses and reasons at the rules. Whatever they accept must hold in every solution."""
    telling = Counter()

    @settings(max_examples=100)
    @given(problems() | connected_problems(), st.integers())
    def attempt(problem, seed):
        for offset in range(2):
            telling.update(accepted_steps(problem, Random(seed + offset)))

    attempt()
    assert telling["sum"] >= 200
    assert telling["cut"] >= 50
    assert telling["derived"] >= 20


@st.composite
def connected_problems(draw):
    """Random steps seldom make a cut, unless a connected colour is needed somewhere on a sparse graph."""
    size = draw(st.integers(3, 5))
    vertex = st.integers(0, size - 1)
    needs = [Count([(v, 1) for v in draw(st.lists(vertex, min_size=1, max_size=2))], min=1) for _ in range(2)]
    return Problem(size, 2, [(draw(st.integers(0, v - 1)), v) for v in range(1, size)], [Connected(1), *needs])


def accepted_steps(problem, chance):
    """The rule of each accepted step that could have gone wrong: there are solutions, and it is no tautology."""
    variables, solutions = Variables(problem), all_colourings(problem)
    models = [
        {variables.true}
        | {x if c == colouring[v] else -x for v, row in enumerate(variables.table) for c, x in row.items()}
        for colouring in solutions
    ]
    rules, size, last = Rules(read_problem(problem.to_json()), None), max(problem.vertices, 1), variables.true

    def literals(most):
        return [chance.choice((1, -1)) * chance.randint(1, last) for _ in range(chance.randint(0, most))]

    for _ in range(3):
        of, least, last = literals(3), chance.randint(0, 3), last + 1
        weights = [chance.choice((1, 1, 2, 3)) for _ in of]
        rules.read(define(last, least, of) | ({"weights": weights} if sum(weights) > len(of) else {}), iter(()))
        for model in models:
            model.add(last if sum(w for x, w in zip(of, weights, strict=True) if x in model) >= least else -last)
    bounds = [[kind, i] for kind, i in product(("min", "max", "some_colour", "one_colour"), range(4))]
    bounds += [["define", last - i] for i in range(3)] + [["differ", i, c] for i in range(3) for c in range(3)]
    derived = 0
    for _ in range(30):
        cited = chance.sample([*bounds, *(["literal", x] for x in literals(2))], chance.randint(1, 3))
        with suppress(Rejected):
            times = [chance.randint(1, 3) for _ in cited]
            rules.read(derive(*cited, times=times, divisor=chance.randint(1, 4)), iter(()))
            bounds.append(["derived", derived])
            derived += 1
    for _ in range(1000):
        anchors = [[chance.choice(("vertex", "count")), chance.randrange(size)] for _ in range(2)]
        side = chance.sample(range(size), chance.randint(0, size))
        reason = chance.choice(
            [by_sum(*chance.sample(bounds, chance.randint(0, 3))), cut(side, *anchors, chance.choice((0, 0, 1, 2)))]
        )
        clause = literals(4)
        if reason["rule"] == "cut" and chance.random() < 0.7:  # nearly a true cut, which is what could slip through
            ends = {v for edge in problem.edges if len(set(edge) & set(side)) == 1 for v in edge}
            clause = [variables.literal(v, 1) for v in ends if chance.random() < 0.6]
            clause += [-variables.literal(v, 1) for kind, v in anchors if kind == "vertex" and v < problem.vertices]
        try:
            rules.read(reason, iter([clause]))
        except Rejected:
            continue
        assert all(model.intersection(clause) for model in models), (clause, reason)
        if models and variables.true not in clause and not any(-literal in clause for literal in clause):
            yield reason["rule"]
            yield from (bound[0] for bound in reason.get("bounds", ()) if len(reason["bounds"]) == 1)
