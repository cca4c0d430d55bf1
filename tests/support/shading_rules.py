"""The ten genres as a puzzle book states them, and an encoder of their URLs. Nothing here uses prover.

Each genre takes a source of chance and a shading. It invents clues that mostly suit that shading, and returns
the URL's flags and body with a test of whether any given shading solves the puzzle.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby, pairwise, product

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def areas(cells, walls=()):
    left, found = set(cells), []
    while left:
        area = [min(left)]
        left.remove(area[0])
        for r, c in area:
            for other in ((r + down, c + right) for down, right in STEPS):
                if other in left and tuple(sorted([(r, c), other])) not in walls:
                    left.remove(other)
                    area.append(other)
        found.append(set(area))
    return found


def has_square(cells):
    return any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= cells for r, c in cells)


@dataclass(frozen=True)
class Shading:
    height: int
    width: int
    black: frozenset

    @cached_property
    def cells(self):
        return list(product(range(self.height), range(self.width)))

    @cached_property
    def white(self):
        return set(self.cells) - self.black

    @cached_property
    def rows(self):
        return [[int((r, c) in self.black) for c in range(self.width)] for r in range(self.height)]

    @cached_property
    def lines(self):
        return [[cell for cell in self.cells if cell[axis] == i] for axis in (0, 1) for i in range(self.shape[axis])]

    @property
    def shape(self):
        return self.height, self.width

    @cached_property
    def white_joined(self):
        return len(areas(self.white)) <= 1

    @cached_property
    def black_joined(self):
        return len(areas(self.black)) <= 1

    @cached_property
    def scattered(self):
        return self.white_joined and len(areas(self.black)) == len(self.black)

    @cached_property
    def wall_like(self):
        return self.black_joined and not has_square(self.black)

    @cached_property
    def cave_like(self):
        def on_edge(r, c):
            return r in (0, self.height - 1) or c in (0, self.width - 1)

        return self.white_joined and all(any(on_edge(*cell) for cell in area) for area in areas(self.black))

    @cached_property
    def no_four_alike(self):
        return all(len(list(run)) < 4 for line in self.lines for _, run in groupby(c in self.black for c in line))

    @cached_property
    def yin_yang(self):
        return self.wall_like and self.white_joined and not has_square(self.white)

    def view(self, cell):
        total = 1
        for down, right in STEPS:
            r, c = cell
            while (r := r + down, c := c + right) in self.white:
                total += 1
        return total

    def runs(self, cell):
        steps = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
        return sorted(map(len, areas({(cell[0] + r, cell[1] + c) for r, c in steps} & self.black)))


@cache
def shadings(height, width):
    cells = list(product(range(height), range(width)))
    return [
        Shading(height, width, frozenset(cell for cell, shade in zip(cells, shades, strict=True) if shade))
        for shades in product((0, 1), repeat=len(cells))
    ]


def blurred(chance, number, most=99):
    """Mostly the number itself, but sometimes a ? or a near miss."""
    return chance.choices([number, "?", min(number + 1, most), max(number - 1, 0)], [20, 3, 1, 1])[0]


def some(chance, places, share=0.35):
    return [place for place in sorted(places) if chance.random() < share]


def numbers_text(places, clues):
    texts = {None: "g", "?": ".", **{n: f"{n:x}" if n < 16 else f"-{n:x}" for n in range(100)}}
    return "".join(texts[clues.get(place)] for place in places)


def random_rooms(chance, model, share):
    gaps = [[(a, b) for a in model.cells if (b := (a[0] + r, a[1] + c)) in model.cells] for r, c in STEPS[:2]]
    owner = {cell: cell for cell in model.cells}
    for a, b in chance.sample(gaps[0] + gaps[1], len(gaps[0] + gaps[1])):
        sizes = [list(owner.values()).count(owner[cell]) for cell in (a, b)]
        if min(sizes) < share:
            owner = {cell: owner[a] if each == owner[b] else each for cell, each in owner.items()}
    walls = {(a, b) for a, b in gaps[0] + gaps[1] if owner[a] != owner[b] or chance.random() < 0.08}
    bits = ["".join("01"[gap in walls] for gap in half) for half in gaps]
    text = "".join(DIGITS[int(half[i : i + 5].ljust(5, "0"), 2)] for half in bits for i in range(0, len(half), 5))
    return walls, areas(model.cells, walls), text


def numbered_rooms(chance, model):
    walls, rooms, text = random_rooms(chance, model, chance.choice([2, 3]))
    clues = {i: blurred(chance, len(rooms[i] & model.black)) for i in some(chance, range(len(rooms)))}

    def counted(s):
        return all(n in ("?", len(rooms[i] & s.black)) for i, n in clues.items())

    return walls, text + numbers_text(range(len(rooms)), clues), counted


def hitori(chance, model):
    clues = {cell: chance.choice(".%123gz") for cell in model.cells}

    def solved(s):
        seen = ([clues[cell] for cell in line if cell in s.white and clues[cell] not in ".%"] for line in s.lines)
        return s.scattered and all(len(set(numbers)) == len(numbers) for numbers in seen)

    return "", "".join(clues.values()), solved


def views(chance, model):
    clues = {cell: blurred(chance, model.view(cell)) for cell in some(chance, model.white, 0.25)}
    return numbers_text(model.cells, clues), lambda s: all(
        cell in s.white and n in ("?", s.view(cell)) for cell, n in clues.items()
    )


def kurodoko(chance, model):
    text, seen = views(chance, model)
    return "", text, lambda s: s.scattered and seen(s)


def cave(chance, model):
    text, seen = views(chance, model)
    return "", text, lambda s: s.cave_like and seen(s)


def heyawake(chance, model):
    walls, text, counted = numbered_rooms(chance, model)

    def solved(s):
        runs = (run for line in s.lines for white, run in groupby(line, s.white.__contains__) if white)
        return s.scattered and counted(s) and all(sum(gap in walls for gap in pairwise(run)) < 2 for run in runs)

    return "", text, solved


def aqre(chance, model):
    walls, text, counted = numbered_rooms(chance, model)
    sided = chance.random() < 0.25

    def solved(s):
        one_side = not sided or all((a in s.black) != (b in s.black) for a, b in walls)
        return s.black_joined and s.no_four_alike and counted(s) and one_side

    return "b/" * sided, text, solved


def creek(chance, model):
    def around(s, r, c):
        return len({(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)} & s.black)

    corners = list(product(range(model.height + 1), range(model.width + 1)))
    clues = {corner: blurred(chance, around(model, *corner), 4) for corner in some(chance, corners, 0.2)}

    def solved(s):
        return s.white_joined and all(n in ("?", around(s, *corner)) for corner, n in clues.items())

    return "", numbers_text(corners, clues), solved


def nurikabe(chance, model):
    clues = {chance.choice(sorted(area)): blurred(chance, len(area)) for area in areas(model.white)}

    def solved(s):
        held = ((area, [clues[cell] for cell in area if cell in clues]) for area in areas(s.white))
        return s.wall_like and s.black.isdisjoint(clues) and all(n in (["?"], [len(area)]) for area, n in held)

    return "", numbers_text(model.cells, clues), solved


def yinyang(chance, model):
    share = chance.choice([0, 0.15, 0.3])
    clues = {cell: (cell in model.black) != (chance.random() < 0.1) for cell in some(chance, model.cells, share)}
    values = "".join(str(1 + clues[cell]) if cell in clues else "0" for cell in model.cells)
    text = "".join(DIGITS[int(values[i : i + 3].ljust(3, "0"), 3)] for i in range(0, len(values), 3))
    return "", text, lambda s: s.yin_yang and all((cell in s.black) == black for cell, black in clues.items())


def tapa(chance, model):
    clues = {}
    for cell in some(chance, model.white, 0.3):
        runs = model.runs(cell) or [0]
        clues[cell] = ["?" if chance.random() < 0.2 else n for n in chance.sample(runs, len(runs))]

    def text(clue):
        if len(clue) == 1:
            return str(clue[0]).replace("?", ".")
        first, base = {2: (360, 6), 3: (396, 4), 4: (460, 2)}[len(clue)]
        value = first + int("".join(map(str, clue)).replace("?", "0"), base)
        return DIGITS[value // 36] + DIGITS[value % 36]

    def fits(runs, clue):
        if not runs:
            return clue in ([0], ["?"])
        return len(runs) == len(clue) and all(n == "?" or clue.count(n) <= runs.count(n) for n in clue)

    def solved(s):
        return s.wall_like and all(cell in s.white and fits(s.runs(cell), clue) for cell, clue in clues.items())

    return "", "".join(text(clues[cell]) if cell in clues else "g" for cell in model.cells), solved


def lits(chance, model):
    walls, rooms, text = random_rooms(chance, model, chance.choice([4, 4, 4, 20]))

    def shape(cells):  # the distances between its cells tell a tetromino's shape
        return sorted((r - y) ** 2 + (c - x) ** 2 for r, c in cells for y, x in cells)

    def solved(s):
        pieces = [room & s.black for room in rooms]
        if not (all(len(piece) == 4 and len(areas(piece, walls)) == 1 for piece in pieces) and s.wall_like):
            return False
        return not any(a != b and shape(a) == shape(b) and len(areas(a | b)) == 1 for a in pieces for b in pieces)

    return "", text, solved


GENRES = {
    # with the property of the shadings that clues are invented from
    "aqre": (aqre, "no_four_alike"),
    "cave": (cave, "cave_like"),
    "creek": (creek, "white_joined"),
    "heyawake": (heyawake, "scattered"),
    "hitori": (hitori, "scattered"),
    "kurodoko": (kurodoko, "scattered"),
    "lits": (lits, "wall_like"),
    "nurikabe": (nurikabe, "wall_like"),
    "tapa": (tapa, "wall_like"),
    "yinyang": (yinyang, "yin_yang"),
}
