"""The Lean project in `prover/theorem`, as a list of modules that can be compiled one after another."""

import hashlib
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..frozen import frozen

THEOREM = Path(__file__).parents[1] / "theorem"


@frozen
class Module:
    name: str
    source: Path
    text: str
    imports: tuple[str, ...]


@frozen
class Project:
    root: Path
    modules: tuple[Module, ...]
    """Each comes after those that it imports."""
    flags: tuple[str, ...]
    """The lakefile's options, as arguments for `lean`."""
    digest: str
    """It changes with any source or option."""


def read_project(root: Path, library: str | None = None) -> Project:
    """The modules of one library, by default the project's own, and those that they import from the others."""
    lakefile = tomllib.loads((root / "lakefile.toml").read_text(encoding="utf-8"))
    flags = tuple(_flags(lakefile["leanOptions"]))
    folder = root / (library or lakefile["name"])
    sources = sorted([*root.glob(f"{folder.name}.lean"), *folder.rglob("[A-Z]*.lean")])
    modules = modules_for(root, [".".join(source.relative_to(root).with_suffix("").parts) for source in sources])
    texts = [(module.name, module.text) for module in modules]
    return Project(root, modules, flags, hashlib.sha256(repr((flags, texts)).encode()).hexdigest())


def modules_for(root: Path, names: Iterable[str]) -> tuple[Module, ...]:
    """These and all that they import from the project, each after its imports."""
    modules: dict[str, Module] = {}

    def add(name: str) -> None:
        if name not in modules:
            source = root.joinpath(*name.split(".")).with_suffix(".lean")
            text = source.read_text(encoding="utf-8")
            imports = tuple(re.findall(r"^import (?!Std\.)(\S+)", text, re.MULTILINE))
            for each in imports:
                add(each)
            modules[name] = Module(name, source, text, imports)

    for name in names:
        add(name)
    return tuple(modules.values())


def _flags(options: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in options.items():
        if isinstance(value, Mapping):  # TOML reads a dotted name as a table
            yield from _flags(value, f"{prefix}{name}.")
        else:
            yield f"-D{prefix}{name}={str(value).lower()}"
