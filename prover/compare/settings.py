"""The settings of a comparison: every combination of the values on its axes."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from ..errors import InputError
from ..solve.backends import registry
from ..solve.backends.registry import Backend
from .rows import AXES, OPTION_AXES, Row

SWITCH = {"on": True, "off": False}
DEFAULTS = dict.fromkeys(AXES, "on") | {
    "backend": "cadical,glucose,cpsat",
    "connectivity": "cuts,flow",
    "cardinality": "totalizer",
}
EVERY_VALUE = ("all", "both")
NO_BACKEND = "none"


@dataclass(frozen=True)
class Setting:
    backend: Backend
    solver: str | None
    """The command, if the back end is an outside solver."""
    options: tuple[tuple[str, str | bool], ...]
    """A value for each axis that the back end does not ignore."""
    certificate: bool

    def columns(self) -> Row:
        name = self.backend.name if self.solver is None else name_of_solver(self.solver)
        return dict.fromkeys(AXES) | {"backend": name, **dict(self.options), "certificate": self.certificate}

    def plugins(self) -> list[tuple[str, str]]:
        """The kind and the name of each that it uses."""
        names = dict(self.options) | ({"backend": self.backend.name} if self.solver is None else {})
        tables = [table for table in registry.TABLES if table.kind in names]
        return [(table.kind, str(names[table.kind])) for table in tables if names[table.kind] not in table.built_in]

    def flags(self) -> Iterator[str]:
        yield f"--backend={self.backend.name}" if self.solver is None else f"--solver={self.solver}"
        for axis, value in self.options:
            flag = axis.replace("_", "-")
            if isinstance(value, bool):
                yield f"--{flag}" if value else f"--no-{flag}"
            else:
                yield f"--{flag}={value}"
        if not self.certificate:
            yield "--no-certificate"


def name_of_solver(command: str) -> str:
    return f"solver: {command}"


def known_values(axis: str) -> Collection[str]:
    """Those of plugins too."""
    return next((table for table in registry.TABLES if table.kind == axis), SWITCH)


def listed(given: Any) -> list[Any]:
    """One value, or several."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def values_of(axis: str, given: Any, known: Collection[str]) -> list[str | bool]:
    """From one value or a list. Text may hold several, parted by commas, and a switch may be True or False."""
    spellings = {name.casefold(): name for name in known}
    names: list[str] = []
    for each in listed(given):
        text = ("on" if each else "off") if known is SWITCH and each in (True, False) else str(each)
        for word in (part.strip().casefold() for part in text.split(",")):
            if word in spellings:
                names.append(spellings[word])
            elif word in EVERY_VALUE:
                names += known
            elif (axis, word) != ("backend", NO_BACKEND):
                raise InputError(f"{axis.replace('_', '-')}: {word!r:.60} is not one of {', '.join(known)}")
    return [SWITCH[name] if known is SWITCH else name for name in names]


def settings(given: Mapping[str, Any], solvers: Sequence[str]) -> list[Setting]:
    """Every combination, once. An axis that is not given has its default. One that a back end ignores adds no run."""
    axes: dict[str, list[Any]] = {}
    for axis in AXES:
        axes[axis] = values_of(axis, given.get(axis, DEFAULTS[axis]), known_values(axis))
        if not axes[axis] and not (axis == "backend" and solvers):
            raise InputError(f"there is nothing to compare, as {axis} has no value")
    for table in registry.TABLES:
        for name in axes[table.kind]:
            table.chosen(name)  # an installed plugin that cannot be loaded is refused now, and not in each run
    backends: list[tuple[Backend, str | None]] = [(registry.BACKENDS[name], None) for name in axes["backend"]]
    backends += [(registry.outside_solver(command), command) for command in solvers]
    found: list[Setting] = []
    for backend, solver in backends:
        taken = [axis for axis in OPTION_AXES if axis in backend.takes]
        for *values, certificate in product(*(axes[axis] for axis in taken), axes["certificate"]):
            chosen = dict(zip(taken, values, strict=True))
            if "connectivity" in chosen:
                chosen["connectivity"] = backend.connectivity(chosen["connectivity"])
            setting = Setting(backend, solver, tuple(chosen.items()), certificate)
            if setting not in found:
                found.append(setting)
    return found
