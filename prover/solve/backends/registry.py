"""The one list of back ends. Other code asks an entry what it can do, and never looks at its name."""

from dataclasses import replace
from importlib import import_module
from typing import Any, cast

from ...errors import InputError
from ...frozen import frozen
from ...run.commands import placeholder_warnings, placeholders_in, words_of
from ...run.registration.table import Table, title_of
from ..encode.strategies import CARDINALITY, CONNECTIVITY
from ..options import ARGUMENTS, Options
from .interface import Module


@frozen
class Backend:
    name: str
    module: str
    """It is imported only when it is used: ortools alone takes a second."""
    certifies: bool = False
    """Does it prove that there is no other solution? The solutions of every back end are checked and certified."""
    takes: tuple[str, ...] = ()
    """The fields of Options that change what it does, beyond the seed and the limits."""
    incremental: bool = True
    """If not, it starts afresh on each formula, so it cannot be given cuts lazily."""
    optimises: bool = False
    """Does it take an objective as such? If not, it is asked for solutions within one bound after another."""
    lists_in_constant_memory: bool = False
    counts_without_listing: bool = False
    sweeps: bool = False
    """Does it count and optimise by one sweep?"""
    solver_of_a_race: str | None = None
    """If it is a race between the sweep and another back end, the name of that one."""
    described_as: str = "the {name} back end"
    library: str | None = None
    """One that it needs, and that cannot be installed everywhere."""
    solver: object = None
    """What a plugin has in place of a module."""

    @property
    def takes_turns(self) -> bool:
        """Does it pause often, and say how much work it has done? Only then can it share its time with others."""
        return "witness_first" in self.takes

    def load(self) -> Module:
        if self.solver is not None:
            return cast(Module, self.solver)
        try:
            return cast(Module, import_module(self.module))
        except ImportError as error:
            if self.library is None:
                raise
            cause = " ".join(str(error).split())
            raise InputError(
                f"{self} needs {self.library}, which cannot be imported ({cause}); "
                f"run pip install {self.library} if it has a wheel for this Python, or choose another back end"
            ) from None

    def connectivity(self, chosen: str) -> str:
        """The strategy that it uses when the options name this one."""
        lazy = CONNECTIVITY[chosen].lazy
        if lazy and not self.incremental:
            return "flow"
        if "cardinality" not in self.takes:  # it takes no clauses, and has a form of its own for each of our two
            return "cuts" if lazy else "flow"
        return chosen

    def __str__(self) -> str:
        return self.described_as.format(name=self.name)


CDCL_OPTIONS = ("connectivity", "cardinality", "walls", "symmetry", "witness_first", *ARGUMENTS, "workers", "cluster")
CPSAT_OPTIONS = ("connectivity", "symmetry", "workers")

_OWN_BACKENDS = {
    backend.name: backend
    for backend in (
        Backend(
            "auto", "prover.solve.backends.cadical", certifies=True, takes=CDCL_OPTIONS, solver_of_a_race="cadical"
        ),
        Backend("cadical", "prover.solve.backends.cadical", certifies=True, takes=CDCL_OPTIONS),
        Backend("glucose", "prover.solve.backends.glucose", certifies=True, takes=CDCL_OPTIONS),
        Backend("sweep", "prover.solve.backends.sweep", certifies=True, sweeps=True),
        Backend("cpsat", "prover.solve.backends.cpsat", takes=CPSAT_OPTIONS, optimises=True, library="ortools"),
        Backend("search", "prover.solve.backends.search", lists_in_constant_memory=True, counts_without_listing=True),
        Backend("brute", "prover.solve.backends.brute", lists_in_constant_memory=True),
    )
}
BACKENDS = Table("backend", _OWN_BACKENDS)
TABLES: tuple[Table[Any], ...] = (BACKENDS, CONNECTIVITY, CARDINALITY)

OUTSIDE = Backend(
    "outside",
    "prover.solve.backends.outside",
    takes=("connectivity", "cardinality", "walls", "symmetry", "planarity"),
    incremental=False,
    described_as="an outside solver",
)
"""This one is chosen by giving its command, and not by name."""


def backend_for(options: Options) -> Backend:
    """Raises InputError if the options name a back end or a strategy that there is not."""
    check_names(options)
    backend = outside_solver(options.solver) if options.solver else BACKENDS[options.backend]
    return BACKENDS[backend.solver_of_a_race] if backend.solver_of_a_race else backend


def may_race(options: Options) -> bool:
    """May the sweep overtake the solver? Not for a user who has said how the solver is to work."""
    shaping = [name for name in CDCL_OPTIONS if name != "workers"]
    is_untouched = all(getattr(options, name) == getattr(Options, name) for name in shaping)
    return is_untouched and not options.solver and BACKENDS[options.backend].solver_of_a_race is not None


def outside_solver(command: str) -> Backend:
    return replace(OUTSIDE, certifies="proof" in placeholders_in(words_of(command)))


def check_names(options: Options) -> None:
    """This loads any installed plugin that they name, so that the processes that start from now on have it too."""
    for table in TABLES:
        table.chosen(getattr(options, table.kind))
    if options.cluster and (plugins := _plugins_named(options)):
        raise InputError(
            f"{title_of(*plugins[0])} cannot run on a cluster, whose workers do not have it; "
            "use --workers for the cores of this machine"
        )


def _plugins_named(options: Options) -> list[tuple[str, str]]:
    """The kind and the name of each."""
    names = ((table, getattr(options, table.kind)) for table in TABLES)
    return [(table.kind, name) for table, name in names if name not in table.built_in]


def plugins_in_use(options: Options) -> list[str]:
    """The titles of the plugins that the options name, and that the back end does not pass over."""
    backend = backend_for(options)
    is_used = {
        "backend": not options.solver,
        "cardinality": "cardinality" in backend.takes,
        "connectivity": backend.connectivity(options.connectivity) == options.connectivity,
    }
    return [title_of(kind, name) for kind, name in _plugins_named(options) if is_used[kind]]


def warnings_about(options: Options) -> list[str]:
    """What looks like a mistake in the options, but can be run."""
    named = [title_of(*plugin) for plugin in _plugins_named(options)]
    texts = [f"{backend_for(options)} does not use {each}" for each in named if each not in plugins_in_use(options)]
    if options.solver:
        texts += placeholder_warnings(options.solver, ["formula", "proof"])
    return texts


def names_that_certify() -> str:
    return _listed([each for each in BACKENDS.built_in.values() if each.certifies])


def names_that_take(option: str) -> str:
    return _listed([each for each in BACKENDS.built_in.values() if option in each.takes])


def _listed(backends: list[Backend]) -> str:
    *others, last = [each.name for each in backends if each.solver_of_a_race is None]
    return f"{', '.join(others)} and {last}" if others else last
