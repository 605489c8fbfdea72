"""Sending simulations to an existing Dask cluster. Nothing connects unless an address is given."""

import functools
import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack
from importlib import metadata
from typing import TYPE_CHECKING

from verify.jit.source import simulator_digest

if TYPE_CHECKING:
    from distributed import Client

ADDRESS = "SGD_VERIFY_SCHEDULER"  # in the environment, so that pytest's workers inherit it
TIMEOUT_SECONDS = 3


class ClusterError(RuntimeError):
    """The cluster cannot give the results that this machine would."""


def default_executor() -> Executor | None:
    """The cluster whose address is in the environment, if there is one."""
    address = os.environ.get(ADDRESS)
    return connect(address).get_executor(pure=False) if address else None


@functools.cache
def connect(address: str) -> Client:
    """A client, once the cluster has workers that can be trusted."""
    try:
        import distributed
    except ImportError:
        raise ClusterError("a scheduler needs Dask: pip install '.[cluster]'") from None
    try:
        client = distributed.Client(address, timeout=TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(
            f"cannot reach a scheduler at {address} ({error}); check the address, as in "
            "tcp://127.0.0.1:8786"
        ) from None
    with ExitStack() as on_failure:
        on_failure.callback(client.close)
        _require_package("the scheduler", client.run_on_scheduler)
        _require_workers(client, address)
        _require_package("a worker", client.run)
        on_failure.pop_all()
    return client


def _require_workers(client: Client, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=TIMEOUT_SECONDS)
    except TimeoutError:
        raise ClusterError(f"the scheduler at {address} has no workers; start some") from None


def _require_package(machine: str, run: Callable[..., object]) -> None:
    """The scheduler needs it too, because it unpickles every task."""
    try:
        run(require_version, version(), machine)
    except ImportError as error:
        raise ClusterError(
            f"{machine} lacks {version()} ({error}); install it on the scheduler and all workers"
        ) from None


@functools.cache
def version() -> str:
    """With a digest of the simulator's source, and the Python whose bytecode is sent to workers."""
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"sgd-verify {metadata.version('sgd-verify')}+{simulator_digest()} on Python {python}"


def require_version(wanted: str, machine: str = "a worker") -> None:
    """Run on another machine, to refuse it unless its `version()` is the one wanted."""
    if version() != wanted:
        raise ClusterError(
            f"{machine} has {version()} and this machine {wanted}; install the same on all"
        )
