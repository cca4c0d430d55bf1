"""Hand out the cubes, keep what comes back, and stop at a witness or when the cubes cover the problem."""

import json
import os
import queue
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from ...cluster import capacity, connect, lost_work
from ...problem import Colouring
from ...process import Stopped
from .. import cdcl
from ..interface import Refutation, Search, Task
from .merge import merge, require_cover
from .piece import Cube, fingerprint, is_whole, read_piece
from .worker import Order, conquer

CUBE_CONFLICTS = 150_000
CUBES_PER_WORKER = 2
SECONDS_BETWEEN_PAUSES = 20


def solve(task: Task) -> Search:
    if task.options.cluster:  # even for an easy problem, so that a wrong address is found at once
        connect(task.options.workers, task.options.cluster)
    return cdcl.solve(task, partial(_spread, task))


def _spread(task: Task, loop: cdcl.Loop, found: list[Colouring]) -> Search:
    """Take over from a local run that has not settled the problem in its first slice."""
    client, encoding, visible = connect(task.options.workers, task.options.cluster), loop.encoding, task.problem.visible
    plain = replace(task.options, progress=None, warn=None, out=None)
    order = Order(task.problem, plain, task.every, fingerprint(encoding.formula.clauses[: loop.shared]), CUBE_CONFLICTS)
    folder = task.keep / fingerprint((order.formula, task.problem)) if task.keep else Path(tempfile.mkdtemp())
    folder.mkdir(parents=True, exist_ok=True)
    try:
        variables = json.loads((folder / "split.json").read_bytes())
    except (OSError, ValueError):
        variables = loop.engine.busiest_variables((CUBES_PER_WORKER * max(capacity(client), 1) - 1).bit_length())
        _write(folder / "split.json", json.dumps(variables).encode())
    waiting: list[Cube] = list(product(*((-variable, variable) for variable in variables)))
    finished: dict[Cube, Path] = {}
    running: dict[Any, Cube] = {}
    done: queue.SimpleQueue[Any] = queue.SimpleQueue()
    seen, seconds, resumed = {colouring[:visible] for colouring in found}, [], 0
    fresh: list[Colouring] = []
    paused = time.monotonic()

    def take(cube: Cube) -> None:
        piece = read_piece(path := folder / fingerprint(cube))
        finished[tuple(piece.cube)] = path
        waiting.extend(piece.remainder(cube))
        fresh.extend(map(tuple, piece.blocks.values()))
        seconds.append(piece.seconds)

    try:
        while waiting or running or fresh:
            while fresh:
                if (colouring := fresh.pop())[:visible] not in seen:
                    seen.add(colouring[:visible])
                    found.append(colouring)
                    yield colouring
            if waiting:
                if is_whole(folder / fingerprint(cube := waiting.pop(0))):
                    take(cube)
                    resumed += 1
                    continue
                future = client.submit(conquer, order, cube, list(found), pure=False, priority=-len(cube))
                running[future] = cube
                future.add_done_callback(done.put)
            elif running:
                task.meter.report(f"solving: {len(finished)} cubes done, {len(running)} open")
                if time.monotonic() > paused + SECONDS_BETWEEN_PAUSES:
                    yield None
                    paused = time.monotonic()
                try:
                    future = done.get(timeout=1)
                    result = future.result(timeout=1 if future.status == "lost" else None)
                except queue.Empty:
                    if not capacity(client):
                        task.meter.report("waiting for a worker to join the cluster")
                    continue
                except TimeoutError:  # its worker died just after it finished, so it is being run again
                    done.put(future)
                    continue
                cube = running.pop(future)
                future.release()
                if isinstance(result, bytes):
                    _write(folder / fingerprint(cube), result)
                    take(cube)
                else:
                    fresh += result
                    waiting.append(cube)
    except lost_work():
        raise Stopped("the cluster lost a cube; run the same command again to resume") from None
    finally:
        for future in running:
            future.release()
    require_cover(list(finished))
    task.meter.figures |= encoding.figures() | {"cube_seconds": seconds, "cubes_resumed": resumed}
    return Refutation(encoding, partial(merge, encoding, finished, found))


def _write(path: Path, content: bytes) -> None:
    partial_file = path.with_suffix(f".{os.getpid()}")
    partial_file.write_bytes(content)
    partial_file.replace(path)
