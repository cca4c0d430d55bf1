"""Making sure that a cluster's scheduler and workers have the same prover and the same Dask as this machine.

What they are first asked needs only the standard library and Dask's own messages, as they may have no prover at all.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from ..errors import InputError

if TYPE_CHECKING:
    from distributed import Client

VERSIONS = {"prover": "prover:__version__", "python-sat": "pysat:__version__"}
DASK_PACKAGES = ("distributed", "dask")

Call = Callable[..., Any]
"""Calls a function, with arguments, on the other machine."""


def require_same_on_scheduler(client: "Client") -> None:
    scheduler: Any = client.scheduler
    _require_same(f"the scheduler at {scheduler.address}", client.sync(scheduler.versions), client.run_on_scheduler)


def require_same_on_worker(client: "Client", address: str) -> None:
    """Raises OSError if the worker has gone."""

    def call(function: Call, *arguments: object) -> Any:
        return client.run(function, *arguments, workers=[address])[address]

    scheduler: Any = client.scheduler
    versions = client.sync(scheduler.broadcast, msg={"op": "versions"}, workers=[address])[address]
    _require_same(f"the worker at {address}", versions, call)


def require_same_dask_at(address: str, seconds: float) -> None:
    """For a scheduler that no client can be made for. If it does not answer this either, nothing is raised."""
    import asyncio

    from distributed import Security, rpc

    async def ask() -> Any:
        async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
            return await asyncio.wait_for(scheduler.versions(), seconds)

    try:
        versions = asyncio.run(ask())
    except Exception:
        return
    _require_same_dask(f"the scheduler at {address}", versions)


def _require_same_dask(who: str, versions: dict[str, Any]) -> None:
    from distributed.versions import get_versions

    for package in DASK_PACKAGES:
        _compare(who, "Dask", versions["packages"].get(package), get_versions()["packages"][package])


def _require_same(who: str, dask_versions: dict[str, Any], call: Call) -> None:
    _require_same_dask(who, dask_versions)
    for library, name in VERSIONS.items():
        try:
            theirs = call(resolve_name, name)
        except OSError:
            raise
        except Exception as error:
            cause = " ".join(str(error).split())
            raise InputError(
                f"{who} lacks {library}, or cannot import it ({cause}); install {library} {resolve_name(name)} there"
            ) from None
        _compare(who, library, theirs, resolve_name(name))
    try:
        is_same = call(source_digest) == source_digest()
    except (ImportError, AttributeError):
        is_same = False
    if not is_same:
        raise InputError(f"{who} has another build of prover, with the same version number; install this one there")


def _compare(who: str, library: str, theirs: object, ours: object) -> None:
    if theirs != ours:
        raise InputError(f"{who} has {library} {theirs}, but this machine has {ours}; install the same version on both")


def source_digest() -> str:
    """Two clones can differ between releases. Line endings do not count, as git changes them on Windows."""
    digest = hashlib.sha256()
    for package in ("prover", "prover_encodings"):
        folder = Path(resolve_name(f"{package}:__file__")).parent
        for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*.py")):
            digest.update((folder / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
