"""Time and memory of each reader, the checker and a batch, on a usual input and on one ten times its size."""

import io
import json
import random
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import prover
from prover.run.child import run_in_child
from prover.run.work import Send

from .measure import measured

SUDOKU = "..8.274............6.38..52......32.1...7...4.92......78..62.1............384.5.."
READ = "import prover, sys; prover.load_all(sys.argv[1])"


def edges(scale: int) -> list[tuple[int, ...]]:
    chance = random.Random(1)
    return [tuple(chance.sample(range(1, 1000 * scale + 1), 2)) for _ in range(20_000 * scale)]


def by_networkx(writer: str, scale: int) -> bytes:
    import networkx  # only the child that writes the files needs it, and this process has to stay small

    content = io.BytesIO()
    getattr(networkx, writer)(networkx.Graph([(u, v) for u, v in edges(scale)]), content)
    return content.getvalue()


def matrix(size: int) -> str:
    return "".join(",".join(str((u + v) % 2) for v in range(size)) + "\n" for u in range(size))


def hitori(size: int) -> str:
    return f"pzprv3\nhitori\n{size}\n{size}\n" + ("1 " * size + "\n") * size


def binary(scale: int) -> bytes:
    chance, size = random.Random(1), round(300 * scale**0.5)
    rows = b"".join((chance.getrandbits(i) << 8 - i % 8).to_bytes(i // 8 + 1) for i in range(size))
    header = f"p edge {size} {int.from_bytes(rows).bit_count()}\n".encode()
    return b"%d\n%b%b" % (len(header), header, rows)


def side(usual: int, scale: int) -> int:
    return round(usual * float(scale**0.5))


FILES: dict[str, Callable[[int], str | bytes]] = {
    "graph.col": lambda s: f"p edge {1000 * s} {20_000 * s}\n" + "".join(f"e {u} {v}\n" for u, v in edges(s)),
    "graph.col.b": binary,
    "graph.edges": lambda s: "".join(f"v{u},v{v}\n" for u, v in edges(s)),
    "graph.cliques": lambda s: "".join(f"{u} {v} x{u}\n" for u, v in edges(s)),
    "graph.adjlist": partial(by_networkx, "write_adjlist"),
    "graph.matrix": lambda s: matrix(side(300, s)),
    "graph.graphml": partial(by_networkx, "write_graphml"),
    "graph.gexf": partial(by_networkx, "write_gexf"),
    "graph.gml": partial(by_networkx, "write_gml"),
    "graph.net": partial(by_networkx, "write_pajek"),
    "graph.s6": partial(by_networkx, "write_sparse6"),
    "graphs.g6": lambda s: "IheA@GUAo\n" * 1000 * s,
    "puzzles.sdm": lambda s: f"{SUDOKU}\n" * 100 * s,
    "puzzles.urls": lambda s: "https://puzz.link/p?kurodoko/9/9/5zzzz\n" * 100 * s,
    "puzzle.pzprv3": lambda s: hitori(side(30, s)),
    "puzzle.grid": lambda s: "slither\n" + ("2 . " * side(10, s) + "\n") * side(20, s),
    "problem.json": lambda s: json.dumps(prover.balanced_grid(side(60, s), 3).to_json()),
    "board.toml": lambda s: f"connected = 'black'\nrows = {side(30, s)}\ncolumns = {side(30, s)}\n",
}


def row(name: str, commands: list[list[str]]) -> None:
    runs = [measured([sys.executable, *command], None) for command in commands]
    if failed := [run.stderr for run in runs if run.status]:
        raise SystemExit(f"{name}: {failed[0]}")
    print(
        f"| {name} |", " | ".join(f"{run.cpu_seconds:.1f} s, {run.megabytes:.0f} MB" for run in runs), "|", flush=True
    )


def main() -> None:
    print("| Input | Usual | Ten times |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:

        def both(name: str, content: Callable[[int], str | bytes]) -> list[str]:
            def write(send: Send) -> None:
                for scale in (1, 10):
                    data = content(scale)
                    Path(scratch, f"{scale}{name}").write_bytes(data.encode() if isinstance(data, str) else data)

            list(run_in_child(write))  # a process starts out with its parent's peak memory, so ours has to stay low
            return [f"{scratch}/{scale}{name}" for scale in (1, 10)]

        batches = both("batch.sdm", lambda s: f"{SUDOKU}\n" * 30 * s)
        row("a batch of 30 Sudokus", [["-m", "prover", "unique", path, f"--out={path}.out"] for path in batches])
        for n in (18, 42):
            measured([sys.executable, "-m", "prover", "prove", f"grid:{n},3", f"--out={scratch}/{n}"], None)
        sizes = " and ".join(f"{Path(scratch, str(n), 'proof.lrat').stat().st_size / 1e6:.1f}" for n in (18, 42))
        row(f"the checker, on proofs of {sizes} MB", [["-m", "prover", "check", f"{scratch}/{n}"] for n in (18, 42)])
        if shutil.which("lake"):
            checks = [["-m", "prover", "check", "--verified", f"{scratch}/{n}"] for n in (18, 42)]
            measured([sys.executable, *checks[0]], None)  # which builds it, if need be
            row("the verified checker, on the same", checks)
        grids = both("grid.txt", lambda s: ("#." * side(50, s) + "\n") * side(100, s))
        row("`show` on 100×100 cells", [["-m", "prover", "show", path] for path in grids])
        for name, content in FILES.items():
            row(f"reading `{name}`", [["-c", READ, path] for path in both(name, content)])


if __name__ == "__main__":
    main()
