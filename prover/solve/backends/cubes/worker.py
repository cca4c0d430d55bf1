"""One cube, on a worker: it is solved, and its part of the certificate is trimmed, written and checked there."""

import json
import pickle
import time
import zlib
from dataclasses import field
from functools import cached_property
from pathlib import Path

from ....checker import problem as checker_problem
from ....checker.parts import Cube, Receipt, check_part
from ....checker.problem_file import read_problem
from ....checker.strict import Rejected
from ....errors import CertificationError
from ....flat.problem import Colouring
from ....frozen import frozen
from ....native.proofs import check_proof
from ....run.work import Send
from ...encode.encoding import Encoding
from ...encode.pipeline import encode
from ...refutation import write_part
from ..cdcl.engine import Engine, Workload
from ..cdcl.loop import Loop
from .splitting import Splitter


@frozen
class CubeTask:
    problem_and_recipe: bytes
    """They are pickled. Each worker encodes them once."""
    engine: type[Engine]
    seed: int
    wants_proof: bool
    cube: Cube = ()
    conflicts: int = 0
    """Each time that so many pass, it narrows the cube by a literal, and goes on with what it has learnt."""
    known_solutions: tuple[Colouring, ...] = ()
    solutions_wanted: int = 1
    """With so many new ones, it stops to report them."""


@frozen
class CubeResult:
    refuted: Cube | None
    """The cube that was asked for, perhaps narrowed by more literals. None if nothing was refuted."""
    solutions: list[Colouring] = field(default_factory=list)
    seconds: float = 0
    conflicts: int = 0
    receipt: Receipt | None = None
    on_trust: frozenset[str] = frozenset()


class Bench:
    """What a worker keeps from one cube of a problem to the next."""

    def __init__(self, encoding: Encoding, eager_clauses: int) -> None:
        self.problem = encoding.problem
        self._encoding = encoding
        self._eager_clauses = eager_clauses
        self.order = encoding.formula.order

    @cached_property
    def splitter(self) -> Splitter:
        bare = self._encoding.copy()
        bare.formula.truncate(self._eager_clauses)
        return Splitter(bare)

    @cached_property
    def as_the_checker_reads_it(self) -> checker_problem.Problem:
        return read_problem(self.problem.to_json())

    def loop_within(self, task: CubeTask, cube: Cube, *, proof: bool) -> Loop:
        encoding = self._encoding
        encoding.formula.truncate(self._eager_clauses)  # what an earlier cube added
        for literal in cube:
            assume(encoding, literal)
        workload = None if self.problem.connected_colours else Workload.CUBE
        return Loop(task.engine, encoding, task.seed, proof=proof, workload=workload)


_latest: dict[bytes, Bench] = {}


def bench_for(problem_and_recipe: bytes) -> Bench:
    if problem_and_recipe not in _latest:
        encoding = encode(*pickle.loads(problem_and_recipe))
        keep_bench(problem_and_recipe, encoding, len(encoding.formula.clauses))
    return _latest[problem_and_recipe]


def keep_bench(problem_and_recipe: bytes, encoding: Encoding, eager_clauses: int) -> None:
    """A worker that is forked from this process need not encode the problem again, as it has a copy of its own."""
    _latest.clear()
    _latest[problem_and_recipe] = Bench(encoding, eager_clauses)


def assume(encoding: Encoding, literal: int) -> None:
    encoding.formula.add((literal,), {"rule": "cube"})


def conquer(task: CubeTask, folder: Path, send: Send) -> None:
    started = time.process_time()
    bench, cube = bench_for(task.problem_and_recipe), task.cube
    loop = bench.loop_within(task, cube, proof=task.wants_proof)
    found, known = list(task.known_solutions), len(task.known_solutions)
    while True:
        for colouring in loop.run(found, task.conflicts):
            found.append(colouring)
            if len(found) >= known + task.solutions_wanted:
                send(CubeResult(None, found[known:]))
                return
        if loop.exhausted:
            break
        literal = bench.splitter.look_into(cube).literal
        if literal is not None:
            assume(loop.encoding, literal)
            cube = (*cube, literal)
    conflicts, receipt, on_trust = loop.engine.conflicts(), None, frozenset(loop.encoding.on_trust)
    if task.wants_proof:
        write_part(folder, cube, found, loop.encoding, loop.engine.trimmed())
        try:
            receipt = None if on_trust else check_part(bench.as_the_checker_reads_it, folder, check_proof)
        except Rejected as fault:
            raise CertificationError(f"the checker rejected prover's own certificate: {fault}") from None
    send(CubeResult(cube, found[known:], round(time.process_time() - started, 3), conflicts, receipt, on_trust))


def check_again(task: CubeTask, files: dict[str, bytes], folder: Path, send: Send) -> None:
    """A part that an earlier run left. It counts as refuting nothing unless the checker accepts it now."""
    for name, content in files.items():
        (folder / name).write_bytes(zlib.decompress(content))
    bench = bench_for(task.problem_and_recipe)
    try:
        receipt = check_part(bench.as_the_checker_reads_it, folder, check_proof)
    except (Rejected, OSError):
        send(CubeResult(None))
        return
    solutions = json.loads((folder / "part.json").read_bytes()).get("solutions", [])
    goes_with_ours = receipt.order in (None, bench.order)
    send(CubeResult(receipt.cube if goes_with_ours else None, list(map(tuple, solutions)), receipt=receipt))
