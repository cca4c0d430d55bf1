"""Which cubes are open and which are refuted. Each part is a folder, so a later run can take up where this one ends."""

import hashlib
import os
import shutil
import tempfile
import zlib
from pathlib import Path

from ....checker.parts import PART_FILES, Cube
from ...refutation import Part
from .worker import CubeResult


class Ledger:
    def __init__(self, resume_folder: Path | None, problem_and_recipe: object) -> None:
        """Runs share their parts if their problems and recipes print alike."""
        name = hashlib.sha256(repr(problem_and_recipe).encode()).hexdigest()[:24]
        self._folder = resume_folder / name if resume_folder else Path(tempfile.mkdtemp())
        self.refuted: dict[Cube, Part] = {}
        self.results: list[CubeResult] = []
        self._inner: set[Cube] = set()

    def left_by_earlier_runs(self) -> list[Path]:
        return sorted(self._folder.glob("*.part"))

    def new_folder(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(".unfinished", dir=self._folder))

    def record(self, result: CubeResult, folder: Path) -> None:
        """Keep the part in this folder, if it refutes a cube that is still open in the tree. If not, remove it."""
        cube = result.refuted
        if cube is None or not self._fits(cube):
            shutil.rmtree(folder, ignore_errors=True)
            return
        kept = folder.with_suffix(".part")
        os.replace(folder, kept)
        self.refuted[cube] = Part(kept, result.receipt)
        self._inner.update(cube[:length] for length in range(len(cube)))
        self.results.append(result)

    def _fits(self, cube: Cube) -> bool:
        """Two runs at once can split one cube in two ways."""
        for length in range(len(cube) + 1):
            node = cube[:length]
            if node not in self._inner:  # this is where the cube leaves the tree
                is_a_gap = not self._inner or (*node[:-1], -node[-1]) in self.refuted.keys() | self._inner
                return node not in self.refuted and is_a_gap
        return False

    def open_cubes(self) -> list[Cube]:
        """What the refuted ones leave of the problem, with the largest first."""
        nodes = self.refuted.keys() | self._inner
        siblings = {(*node[:-1], -node[-1]) for node in nodes if node}
        return sorted(siblings - nodes, key=lambda cube: (len(cube), cube)) if nodes else [()]


def compressed_files(part: Path) -> dict[str, bytes]:
    """For a worker, which need not share our disk."""
    return {name: zlib.compress((part / name).read_bytes(), 1) for name in PART_FILES if (part / name).is_file()}
