"""The compiled trimming and replay against their Python twins.

As a program it takes the path of another build of the module, and a number of cases. That is how the sanitisers run it.
"""

import importlib.util
import sys
import tempfile
from io import BytesIO
from random import Random

if __name__ == "__main__":
    specification = importlib.util.spec_from_file_location("prover.native._proofs", sys.argv[1])
    sys.modules[specification.name] = importlib.util.module_from_spec(specification)

from prover.checker.replay import replay
from prover.checker.strict import Rejected
from prover.native import proofs as compiled
from prover.proof import text_forms
from prover.proof.trim import trim, trim_from_cadical
from prover.solve.backends.cadical import Cadical
from prover.solve.backends.cdcl.engine import Workload
from prover.solve.encode.dimacs import clause_line
from prover_encodings.formula import Formula

VARIABLES = 24
TYPOS = [b"", b" ", b"\n", b"\r", b"0", b" 0", b"1", b"7", b"-", b"+", b"d", b"d ", b"9" * 19, b"\0", b"\xff"]


def refuted_formula(random):
    """Its clauses come in batches, so that their ids lie among those of the lemmas. Returns the trace too."""
    formula = Formula(VARIABLES)
    engine = Cadical.start(formula, 0, True, Workload.PLAIN)
    while engine.solve(10_000) is not False:
        for _ in range(30):
            formula.add([random.choice((1, -1)) * each for each in random.sample(range(1, VARIABLES), 3)], None)
    log = engine._log()
    log.seek(0)
    return formula.clauses, log.read()


def written(trimming, clauses, trace):
    with tempfile.TemporaryFile() as file:
        file.write(trace)
        proof, lrat, drat = trimming(file), BytesIO(), BytesIO()
        core = [tuple(clauses[position]) for position in proof.positions]
        text_forms.write_proof(proof, [clause_line(clause).strip().encode() for clause in core], lrat, drat)
    return core, lrat.getvalue(), drat.getvalue()


def is_accepted_in_python(core, lrat, drat):
    try:
        replay(VARIABLES, core, BytesIO(lrat), BytesIO(drat), version=1)
    except (Rejected, ValueError):
        return False
    return True


def is_accepted_when_compiled(core, lrat, drat):
    return compiled._proofs.accepts(VARIABLES, tuple(core), BytesIO(lrat), BytesIO(drat))


def mutated(random, text):
    lines = text.splitlines(keepends=True)
    number = random.randrange(len(lines))
    words = lines[number].split()
    match random.randrange(5):
        case 0:
            place = random.randrange(len(text))
            return text[:place] + random.choice(TYPOS) + text[place + random.randrange(2) :]
        case 1:
            lines.insert(random.randrange(len(lines)), lines.pop(number))
        case 2:
            lines[number : number + 1] = lines[number : number + 1] * random.choice((0, 2))
        case 3:
            return text[: random.randrange(len(text))]
        case 4:
            words[random.randrange(len(words))] = b"%d" % random.randint(-VARIABLES - 1, 4 * VARIABLES)
            lines[number] = b" ".join(words) + b"\n"
    return b"".join(lines)


def drat_of(lrat):
    lemmas = [line.partition(b" ")[2] for line in lrat.split(b"\n") if line and b"d" not in line]
    return b"".join((b"0" if each.startswith(b"0 ") else each.partition(b" 0 ")[0] + b" 0") + b"\n" for each in lemmas)


def compare_twins(seed):
    """Returns how the mutants fared, as pairs of the two verdicts."""
    random = Random(seed)
    clauses, trace = refuted_formula(random)
    core, lrat, drat = written(trim, clauses, trace)
    assert written(trim_from_cadical, clauses, trace) == (core, lrat, drat), seed
    assert written(trim_from_cadical, clauses, trace.replace(b"\n", b"\r\n")) == (core, lrat, drat), seed
    assert is_accepted_when_compiled(core, lrat, drat) and is_accepted_in_python(core, lrat, drat), seed
    verdicts = set()
    for _ in range(40):
        forged, weakened = mutated(random, lrat), list(core)
        weakened[random.randrange(len(core))] += (random.randint(1, VARIABLES),)
        mutants = [(core, forged, drat), (core, forged, drat_of(forged)), (core, lrat, mutated(random, drat))]
        for mutant in [*mutants, (weakened, lrat, drat)]:
            verdicts.add((is_accepted_when_compiled(*mutant), is_accepted_in_python(*mutant)))
            assert (True, False) not in verdicts, (seed, mutant)
    return verdicts


def compare_many(seeds):
    usual = compiled.BLOCK, text_forms.DELETED_TOGETHER
    compiled.BLOCK, text_forms.DELETED_TOGETHER = 97, 5
    try:
        assert set().union(*map(compare_twins, seeds)) == {(True, True), (False, True), (False, False)}
    finally:
        compiled.BLOCK, text_forms.DELETED_TOGETHER = usual


if __name__ == "__main__":
    compare_many(range(int(sys.argv[2])))
    print("they agree")
