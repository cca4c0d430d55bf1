"""Families for the tests: random ones as a stranger might write them, and rules as a user would state them."""

from itertools import pairwise, product

import prover

# Problem files

BOUNDS = [{"min": 1}, {"max": 1}, {"min": 1, "max": 1}, {"min": 2}, {"max": 2}, {"min": 1, "max": 3}, {"max": 0}]


def random_count(rng, size, bounds):
    count = dict(bounds)
    for key in ("is", "is_not"):
        count[key] = [[rng.randrange(size), rng.randrange(3)] for _ in range(rng.choice([0, 0, 1, 1, 2]))]
    count["weights"] = [rng.choice([1, 1, 1, 2]) for _ in count["is"] + count["is_not"]]
    return count


def random_column(rng, before, after, connected):
    """A junction is the bounds of its counts, and how many vertices pass."""
    (entering, inherited), (leaving, passed) = before, after
    size = max(rng.choice([1, 1, 2]), passed - inherited)
    counts, wanted = [], list(leaving)
    for bounds in entering:
        counts.append(random_count(rng, size, bounds))
        if wanted[:1] == [bounds] and rng.random() < 0.5:
            counts[-1]["open"] = True
            del wanted[0]
    counts += [random_count(rng, size, bounds) | {"open": True} for bounds in wanted]
    counts += [random_count(rng, size, {"max": 2}) for _ in range(rng.randrange(2))]
    pairs = [[u, v] for u, v in product(range(size), range(size + inherited)) if u < v]
    return {
        "domains": [rng.sample(range(3), rng.choice([1, 2, 2, 2, 2, 3]) * (rng.random() > 0.01)) for _ in range(size)],
        "helpers": [vertex for vertex in range(size) if rng.random() < 0.25],
        "counts": counts,
        "continued": len(entering),
        "connected": connected,
        "inherited": inherited,
        "edges": [pair for pair in pairs if rng.random() < 0.7],
        "passed_on": rng.sample(range(size + inherited), passed),
        "objective": [[rng.randrange(size), rng.randrange(3), rng.choice([-2, 1, 1, 3])] for _ in range(2)],
    }


def random_family(rng):
    connected, columns, nothing = rng.choice([[], [1], [1], [0, 2]]), [], ([], 0)

    def junction():
        return [rng.choice(BOUNDS[: rng.choice([2, 7])]) for _ in range(rng.randrange(3))], rng.randrange(3)

    def run(first, last, length):
        junctions = [first, *(junction() for _ in range(length - 1)), last]
        columns.extend(random_column(rng, before, after, connected) for before, after in pairwise(junctions))
        return list(range(len(columns) - length, len(columns)))

    def strand():
        middle = junction()
        parts = {"start": run(nothing, middle, 1), "block": run(middle, middle, rng.choice([1, 1, 2]))}
        constants = {"constant": rng.randrange(5), "constant_step": rng.randrange(-1, 2)}
        return parts | {"ending": run(middle, nothing, 1), "repeats": rng.randrange(2)} | constants

    short = [{"columns": run(nothing, nothing, 2), "constant": 4} for _ in range(rng.randrange(3))]
    strands = [strand() for _ in range(rng.choice([1, 1, 2]))]
    first = rng.randrange(-1, 4)
    return {"format": 3, "first": first, "colours": 3, "columns": columns, "short": short, "strands": strands}


def colourings_by_the_format(data, numbers):
    """Each solution of a strip, as its non-helpers' colours and its objective. It shares no code with the checker."""
    columns = [data["columns"][number] for number in numbers]
    for colours in product(*(product(*column["domains"]) for column in columns)):
        sums, inherited, pieces, shown, value, holds = [], [], {}, [], 0, True
        for position, (column, own) in enumerate(zip(columns, colours, strict=True)):
            vertices = [(position, vertex) for vertex in range(len(own))] + inherited
            totals, sums = sums + [0] * (len(column["counts"]) - len(sums)), []
            for total, count in zip(totals, column["counts"], strict=True):
                truths = [own[v] == c for v, c in count["is"]] + [own[v] != c for v, c in count["is_not"]]
                total += sum(weight for weight, truth in zip(count["weights"], truths, strict=True) if truth)
                if "open" in count:
                    sums.append(total)
                else:
                    holds &= count.get("min", 0) <= total <= count.get("max", total)
            pieces |= {vertex: {vertex} for vertex in vertices[: len(own)]}
            for u, v in ((vertices[u], vertices[v]) for u, v in column["edges"]):
                if colours[u[0]][u[1]] == colours[v[0]][v[1]]:
                    joined = pieces[u] | pieces[v]
                    pieces |= dict.fromkeys(joined, joined)
            inherited = [vertices[vertex] for vertex in column["passed_on"]]
            shown += [colour for vertex, colour in enumerate(own) if vertex not in column["helpers"]]
            value += sum(weight for vertex, colour, weight in column["objective"] if own[vertex] == colour)
        for colour in columns[0]["connected"]:
            holds &= len({min(piece) for (c, v), piece in pieces.items() if colours[c][v] == colour}) <= 1
        if holds:
            yield tuple(shown), value


# Rules


def strip(rules, k=2, **options):
    """The function of n that states these rules on a k×n board."""

    def board_for(n):
        board = prover.Board(k, n, **options)
        rules(board)
        return board

    return board_for


def independent(board):
    for edge in board.edges:
        board.forbid(edge, "black")


def dominating(board):
    for cell in board.cells:
        board.require([cell, *board.neighbours(cell)], "black")


def random_rules(rng):
    """A few rules of different kinds, which are the same at every length."""
    colours, k = rng.choice([2, 2, 3]), rng.choice([1, 2, 2])
    pattern = "/".join("".join(rng.choice("01.") for _ in range(2)) + "1" for _ in range(k))
    period, number, colour = rng.randint(2, 3), rng.randint(1, 3), rng.randrange(colours)
    weights = [rng.randint(-3, 3) for _ in range(period)]

    def beside(board):
        for cell in board.cells:
            board.between(1, number, board.neighbours(cell), colour, only_if=board.has(cell, 1))

    def with_helpers(board):
        for edge in board.edges:
            board.require(board.sum(edge, colour) != 1, only_if=board.has(edge[0], 0))

    choices = [
        lambda board: board.forbid_pattern(pattern),
        lambda board: board.connected(colour),
        lambda board: board.at_most(number, board.rows[0], colour),
        lambda board: board.at_least(number, board.cells, 1),
        lambda board: [board.given(cell, colour) for cell in board.rows[-1][::period]],
        lambda board: [board.require(column, 0) for column in board.columns[::-period]],
        lambda board: board.forbid([board.cells[0], board.cells[-1]], colour),
        beside,
        with_helpers,
    ]
    chosen = rng.sample(choices, 3)

    def rules(board):
        for each in chosen:
            each(board)
        board.objective(board.sum(board.cells, 1, weights=[weights[(r + c) % period] for r, c in board.cells]))

    return strip(rules, k, colours=colours)
