"""Read the formula, and replay its LRAT refutation by unit propagation alone."""

from collections.abc import Iterable

from .strict import Rejected, require

MAX_VARIABLES = 50_000_000
Clause = tuple[int, ...]


def read_formula(lines: Iterable[bytes]) -> tuple[int, list[Clause]]:
    """The number of variables and the clauses of a DIMACS file, which has one clause to a line."""
    rows = (words for line in lines if (words := line.split()) and words[0] != b"c")
    header = next(rows, [])
    require(len(header) == 4 and header[:2] == [b"p", b"cnf"], "there is no 'p cnf' header")
    variables, clauses = int(header[2]), []
    require(0 <= variables <= MAX_VARIABLES, f"the limit is {MAX_VARIABLES:,} variables")
    for words in rows:
        require(words.pop() == b"0", "a clause does not end in 0")
        clauses.append(_clause(words, variables))
    require(len(clauses) == int(header[3]), "the header has the wrong number of clauses")
    return variables, clauses


def _clause(words: list[bytes], variables: int) -> Clause:
    clause = tuple(map(int, words))
    if clause and (0 in clause or max(clause) > variables or min(clause) < -variables):
        raise Rejected("a literal is out of range")
    return clause


def replay(variables: int, formula: list[Clause], lrat: Iterable[bytes], drat: Iterable[bytes]) -> None:
    """Reject unless each lemma follows from its hints, the last is empty, and both files list the same."""
    clauses = {b"%d" % number: clause for number, clause in enumerate(formula, 1)}
    drat_lemmas = (line.split() for line in drat if line[:1] != b"d" and not line.isspace())
    false_at = [0] * (2 * variables + 1)  # by literal, negative ones from the end: the line it was false on
    refuted = False
    for now, line in enumerate(lrat, 1):
        words = line.split()
        if len(words) < 2 or words[1] == b"d":
            for name in words[2:]:
                clauses.pop(name, None)
            continue
        if refuted or words.pop() != b"0" or b"0" not in words[1:]:
            raise Rejected(f"line {now} is cut short, or follows the empty clause")
        end = words.index(b"0", 1)
        lemma = _clause(words[1:end], variables)
        if next(drat_lemmas, None) != words[1 : end + 1]:
            raise Rejected(f"the lemma on line {now} is not the next one in proof.drat")
        for literal in lemma:
            false_at[literal] = now
        for hint in words[end + 1 :]:
            if hint not in clauses:
                raise Rejected(f"line {now} cites a clause that is not there")
            unit = 0
            for literal in clauses[hint]:
                if false_at[literal] != now:
                    if unit and unit != literal:
                        raise Rejected(f"line {now} cites a clause that is not unit")
                    unit = literal
            if not unit:
                break
            false_at[-unit] = now
        else:
            raise Rejected(f"the hints on line {now} end without a conflict")
        clauses[words[0]] = lemma
        refuted = not lemma
    require(refuted, "the proof ends before the empty clause")
    require(next(drat_lemmas, None) is None, "proof.drat has more lemmas")
