"""Workers on a Dask cluster. Each Dask thread hands its calls to a supervised process, just as a local scan does."""

import pickle
import queue
import threading
import time
from collections.abc import Callable
from typing import Self

from forgeguard.batch.local import LocalPool
from forgeguard.batch.pool import Call, Lost
from forgeguard.errors import ForgeGuardError, UsageError, described

_TICK = 0.5  # seconds
_CONNECT_SECONDS = 15
_RECOUNT_SECONDS = 5

_supervisors = threading.local()


class DaskPool:
    lone_threads = 1  # its machines may have other work

    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise UsageError("--scheduler needs Dask. In ForgeGuard's folder, run: pip install '.[cluster]'") from None
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None
        self._address, self._warn = address, warn
        self._tickets: dict[distributed.Future, int] = {}
        self._done: queue.SimpleQueue[distributed.Future] = queue.SimpleQueue()
        self._threads, self._counted = -1, -float("inf")
        self._recount()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    @property
    def capacity(self) -> int:
        return 2 * max(self._threads, 1)  # a second call waits at each thread, to hide the round trip

    def submit(self, ticket: int, call: Call) -> None:
        self._recount()
        # As bytes, since Dask would look inside a dataclass for tasks of its own.
        future = self._client.submit(_supervised, pickle.dumps(call), pure=False)
        self._tickets[future] = ticket
        future.add_done_callback(self._done.put)

    def finished(self) -> list[tuple[int, object]]:
        self._recount()
        try:
            future = self._done.get(timeout=_TICK)
        except queue.Empty:
            return []
        try:
            result = future.result()
        except Exception as error:  # Dask gives a call up once it has been on several workers that died
            self._check_connection()
            result = Lost(f"the cluster could not run it: {described(error)}")
        return [(self._tickets.pop(future), result)]

    def _recount(self) -> None:
        self._check_connection()
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            threads = sum(self._client.nthreads().values())
            if self._threads and not threads:
                self._warn(f"The cluster has no workers. Waiting for one: dask worker {self._address}")
            self._threads, self._counted = threads, time.monotonic()

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise ForgeGuardError(
                f"lost the scheduler at {self._address}. Once it is back, the same command carries on."
            )


def _supervised(call: bytes) -> object:
    """A thread cannot be stopped when it hangs, and MuPDF cannot be shared between threads."""
    if not hasattr(_supervisors, "pool"):
        _supervisors.pool = LocalPool(1)
    _supervisors.pool.submit(0, pickle.loads(call))
    while not (results := _supervisors.pool.finished()):
        pass
    return results[0][1]
