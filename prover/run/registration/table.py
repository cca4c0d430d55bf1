"""A table of things that the user chooses by name: prover's own, and then those of plugins."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import field
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from ...errors import InputError, check_choice
from ...frozen import frozen
from .blame import blaming

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

NAME = re.compile(r"[a-z0-9][a-z0-9_.+-]{0,39}")
RESERVED = ("all", "both", "on", "off", "outside")  # in a comparison, these mean something else

T = TypeVar("T")


class Plugin(Protocol):
    @property
    def entry(self) -> Any:
        """What its table holds under its name."""

    @property
    def stamp(self) -> bytes:
        """It differs from one registration to the next, even if the entries look alike."""


@frozen
class Registered:
    """A plugin that was registered in this process. The other kind was sent by the process that started it."""

    entry: Any
    stamp: bytes = field(default_factory=partial(os.urandom, 8))


Plugins = dict[tuple[str, str], Plugin]
"""By kind and name."""
PLUGINS: Plugins = {}
_may_register_again = ContextVar("may_register_again", default=False)


@contextmanager
def registering_again() -> Iterator[None]:
    """A problem's script and its modules run afresh for each problem, so what they register replaces what they did."""
    before = _may_register_again.set(True)
    try:
        yield
    finally:
        _may_register_again.reset(before)


class Table(Mapping[str, T]):
    """Installed packages are searched only for a name that is not known yet, or when all the names are listed."""

    def __init__(self, kind: str, built_in: Mapping[str, T]) -> None:
        self.kind = kind
        """The field of Options that chooses from it."""
        self.built_in = built_in

    def __getitem__(self, name: str) -> T:
        if name in self.built_in:
            return self.built_in[name]
        if (self.kind, name) not in PLUGINS:
            _load_installed(self.kind, name)
        return cast(T, PLUGINS[self.kind, name].entry)

    def __contains__(self, name: object) -> bool:
        """Like listing the names, this runs no plugin."""
        return isinstance(name, str) and (name in self.built_in or (self.kind, name) in PLUGINS or name in list(self))

    def __iter__(self) -> Iterator[str]:
        offered = sorted(point.name for point in installed(self.kind))
        return iter(dict.fromkeys([*self.built_in, *self.registered(), *offered]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def registered(self) -> list[str]:
        return [name for kind, name in list(PLUGINS) if kind == self.kind]

    def chosen(self, name: str) -> T:
        """Raises InputError if there is no such name."""
        if name not in self:
            check_choice(self.kind, name, self)
        return self[name]

    def register(self, name: str, entry: T, replace: bool) -> None:
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise InputError(f"a plugin's name has up to 40 lower-case letters, digits and -_.+, unlike {name!r:.60}")
        if name in self.built_in or name in RESERVED:
            raise InputError(f"the {self.kind} name {name!r} is taken by prover itself; choose another")
        plugin = Registered(entry)
        earlier = PLUGINS.setdefault((self.kind, name), plugin)
        if earlier is plugin or not isinstance(earlier, Registered):
            return  # a process that was sent a plugin may run its module again, and keeps what it was sent
        if not (replace or _may_register_again.get()):
            raise InputError(f"the {self.kind} name {name!r} is taken by a plugin; rename one, or pass replace=True")
        PLUGINS[self.kind, name] = plugin


def title_of(kind: str, name: str) -> str:
    """What messages call a plugin."""
    return f"the {kind} plugin {name!r}"


def installed(kind: str) -> list["EntryPoint"]:
    """Each has a plugin's name, and the module that registers it."""
    from importlib.metadata import entry_points

    return [point for point in entry_points(group=f"prover.{kind}") if NAME.fullmatch(point.name)]


def _load_installed(kind: str, name: str) -> None:
    """Import the module that an installed package offers under this name, if one does."""
    modules = sorted({point.module for point in installed(kind) if point.name == name})
    if not modules:
        return
    if len(modules) > 1:
        raise InputError(f"the {kind} name {name!r} is taken by both {modules[0]} and {modules[1]}; uninstall one")
    with blaming(title_of(kind, name)):
        import_module(modules[0])
        if (kind, name) not in PLUGINS:
            raise InputError(f"its entry point names {modules[0]}, which does not call register_{kind}({name!r}, ...)")
