"""Read the formula, and replay its LRAT refutation.

A line of LRAT is either `ID LITERALS 0 HINTS 0`, which adds a lemma, or `ID d IDS 0`, which deletes clauses. The
formula's clauses have the ids from 1 on. Ids are kept as the bytes that the file has, as they are only looked up.

A lemma follows by unit propagation. In format 2 it may instead be a *RAT* step, which need not follow from the clauses,
but leaves them satisfiable if they were: a model that makes it false is mended by flipping its first literal.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count

from .strict import Rejected, require

MAX_VARIABLES = 50_000_000
LONGEST_ID = 18  # digits
Clause = tuple[int, ...]
Share = tuple[int, int]
"""(k, n) is the lemmas on every nth line, from the kth. The n shares of a proof can be replayed side by side."""
EVERY_LEMMA = (0, 1)


@lru_cache(maxsize=2**16)
def _plain_number(word: bytes) -> int:
    """Python would also take +1, 01 and 1_0, which other checkers read otherwise or not at all."""
    number = int(word)
    require(word == b"%d" % number, "a number is not written plainly")
    return number


def read_formula(lines: Iterable[bytes]) -> tuple[int, list[Clause]]:
    """The number of variables and the clauses of a DIMACS file, which has one clause to a line."""
    rows = (words for words in map(bytes.split, lines) if words and words[0] != b"c")
    header = next(rows, [])
    require(len(header) == 4 and header[:2] == [b"p", b"cnf"], "there is no 'p cnf' header")
    variables, length = _plain_number(header[2]), _plain_number(header[3])
    require(0 <= variables <= MAX_VARIABLES, f"the limit is {MAX_VARIABLES:,} variables")
    clauses = []
    for words in rows:
        require(words.pop() == b"0", "a clause does not end in 0")
        clauses.append(tuple(map(_plain_number, words)))
    require(len(clauses) == length, "the header has the wrong number of clauses")
    require(
        all(0 < abs(literal) <= variables for literal in set(chain.from_iterable(clauses))), "a literal is out of range"
    )
    return variables, clauses


def replay(
    variables: int,
    formula: list[Clause],
    lrat: Iterable[bytes],
    drat: Iterable[bytes],
    version: int,
    share: Share = EVERY_LEMMA,
) -> None:
    """Reject unless each lemma follows from its hints, the last is empty, and both files list the same lemmas."""
    database = _Database(variables, formula)
    drat_lemmas = (line.split() for line in drat if not line.startswith(b"d") and not line.isspace())
    our_share, shares = share
    refuted = False
    for number, line in enumerate(lrat, 1):
        words = line.split()
        if len(words) < 2:
            continue
        if words[1] == b"d":
            database.delete(words[2:])
            continue

        end = words.index(b"0", 1) if words[-1] == b"0" else len(words)
        if refuted or end >= len(words) - 1:
            raise Rejected(f"line {number} is cut short, or follows the empty clause")
        if not (words[0].isdigit() and words[0] >= b"1" and len(words[0]) <= LONGEST_ID):
            raise Rejected(f"line {number} has no id")
        lemma, hints = database.coded(words[1:end]), words[end + 1 : -1]
        if next(drat_lemmas, None) != words[1 : end + 1]:
            raise Rejected(f"the lemma on line {number} is not the next one in proof.drat")

        if number % shares == our_share and not database.reaches_conflict(lemma, hints, number):
            is_rat = version >= 2 and lemma and database.is_rat(lemma, hints, number)
            require(is_rat, f"the hints on line {number} end without a conflict")
        database.add(words[0], lemma)
        refuted = len(lemma) == 0
    require(refuted, "the proof ends before the empty clause")
    require(next(drat_lemmas, None) is None, "proof.drat has more lemmas")


class _Codes(dict[int | bytes, int]):
    """A code for each literal, as a number or as text. A variable's two are 2n and 2n + 1, so `^ 1` negates one.

    They run from 2 on without gaps. That lets a list, which is fast, stand for a set of literals.
    """

    def __init__(self, variables: int, formula: list[Clause]) -> None:
        self.variables = variables
        self.false_in: list[object] = [None, None]
        """For each code, the last assignment in which it was false."""
        self._add(set(map(abs, chain.from_iterable(formula))))

    def _add(self, variables: Iterable[int]) -> None:
        literals = [literal for variable in variables for literal in (variable, -variable)]
        self.update(zip(literals, count(len(self.false_in))))
        self.false_in += [None] * len(literals)

    def __missing__(self, key: int | bytes) -> int:
        literal = key if isinstance(key, int) else _plain_number(key)
        if literal not in self:
            require(0 < abs(literal) <= self.variables, "a literal is out of range")
            self._add([abs(literal)])
        code = self[key] = self[literal]
        return code


class _Database:
    """The clauses that have not been deleted, by their ids and with their literals as codes."""

    def __init__(self, variables: int, formula: list[Clause]) -> None:
        self.codes = _Codes(variables, formula)
        self.clauses = {b"%d" % number: self.coded(clause) for number, clause in enumerate(formula, 1)}
        self.assignment = object()
        """It stands for the latest one. A new object is an assignment in which no literal is false yet."""
        self.occurrences: dict[int, set[bytes]] | None = None
        """The ids of the clauses that have each literal. It is kept from the first RAT step on."""

    def coded(self, literals: Iterable[int | bytes]) -> Clause:
        return tuple(map(self.codes.__getitem__, literals))

    def add(self, name: bytes, clause: Clause) -> None:
        if name in self.clauses:
            self.delete([name])
        self.clauses[name] = clause
        if self.occurrences is not None:
            for literal in clause:
                self.occurrences[literal].add(name)

    def delete(self, names: list[bytes]) -> None:
        for name in names:
            clause = self.clauses.pop(name, ())
            if self.occurrences is not None:
                for literal in clause:
                    self.occurrences[literal].discard(name)

    def reaches_conflict(self, false: Iterable[int], hints: list[bytes], line: int) -> bool:
        """Each hint must force its one literal that is not false, until one has none. A negative id ends the hints."""
        clauses, false_in = self.clauses, self.codes.false_in
        self.assignment = assignment = object()
        for literal in false:
            false_in[literal] = assignment
        for hint in hints:
            try:
                clause = clauses[hint]
            except KeyError:
                require(hint.startswith(b"-"), f"line {line} cites a clause that is not there")
                return False
            forced = 0  # which is no literal's code
            for literal in clause:
                if false_in[literal] is not assignment:
                    if forced and forced != literal:
                        raise Rejected(f"line {line} cites a clause that is not unit")
                    forced = literal
            if not forced:
                return True
            false_in[forced ^ 1] = assignment
        return False

    def is_rat(self, lemma: Clause, hints: list[bytes], line: int) -> bool:
        """Flipping the first literal must break no clause: each that has its negation must have another true literal.

        This goes on from the assignment that the lemma's first hints have led to. Unless a literal of the clause is
        plainly true there, the hints after that clause's negative id refute that they are all false.
        """
        if self.occurrences is None:
            self.occurrences = defaultdict(set)
            for name, clause in list(self.clauses.items()):
                self.add(name, clause)
        false_in, flipped = self.codes.false_in, lemma[0] ^ 1
        in_doubt = {}
        for name in self.occurrences[flipped]:
            others = set(self.clauses[name]) - {flipped}
            if not any(false_in[literal ^ 1] is self.assignment or literal ^ 1 in others for literal in others):
                in_doubt[b"-" + name] = others
        places = {hint: place for place, hint in reversed(list(enumerate(hints))) if hint.startswith(b"-")}
        first_hints = hints[: min(places.values(), default=0)]
        return all(
            name in places and self.reaches_conflict([*lemma, *others], first_hints + hints[places[name] + 1 :], line)
            for name, others in in_doubt.items()
        )
