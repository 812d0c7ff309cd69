"""Workers on this machine. Each is a process with one call at a time, so a crash or a hang has one culprit.

The standard library's pools fail every call when one worker dies, and cannot stop a call that hangs.
"""

import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Pipe, wait
from typing import Self

from forgeguard.batch.cores import ONE_THREAD, allowed_cores
from forgeguard.batch.pool import Call, Lost

_TICK = 0.5  # seconds
_MOST_THREADS = 4  # one page keeps no more busy
_HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}  # halves the time spent on page faults
# Under `forgeguard`, the likeliest to be needed first.
_PRELOAD = (
    "batch.tasks page.upright funnel.examine ingest.image signals.localiser signals.glyph_twins report.report_html "
    "signals.provenance ingest.pdf_provenance signals.pdf_content signals.pdf_overlay signals.pdf_signature"
)

_early: list["_Worker"] = []


@contextmanager
def head_start() -> Iterator[None]:
    """Starts the next pool's first worker now, so that it makes its imports while this process makes its own."""
    _early.append(worker := _Worker([f"forgeguard.{name}" for name in _PRELOAD.split()]))
    try:
        yield
    finally:
        _early.clear()
        worker.stop()


class LocalPool:
    """Workers start as they are needed."""

    def __init__(self, jobs: int | None = None) -> None:
        self.capacity = jobs or allowed_cores()
        self.lone_threads = min(self.capacity, allowed_cores(), _MOST_THREADS)
        self._idle = [_early.pop()] if _early else []
        self._busy: dict[int, _Worker] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self._idle, *self._busy.values()):
            worker.stop()

    def submit(self, ticket: int, call: Call) -> None:
        while self._idle and not self._idle[-1].is_alive():
            self._idle.pop().stop()
        self._busy[ticket] = self._idle.pop() if self._idle else _Worker()
        self._busy[ticket].begin(call)

    def finished(self) -> list[tuple[int, object]]:
        answered = wait([worker.connection for worker in self._busy.values()], _TICK)
        results = []
        for ticket, worker in list(self._busy.items()):
            if worker.connection in answered or worker.is_overdue():
                results.append((ticket, worker.result()))
                self._idle.append(self._busy.pop(ticket))
        return results


class _Worker:
    def __init__(self, preload: Sequence[str] = ()) -> None:
        self.connection, theirs = Pipe()
        self._seconds = self._began = math.inf
        path = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        with theirs:
            self._process = subprocess.Popen(
                # -P keeps the current folder, which may hold a claimant's files, off the import path.
                [sys.executable, "-P", "-m", "forgeguard.batch.worker", str(theirs.fileno()), *preload],
                env=_HUGE_PAGES | os.environ | ONE_THREAD | path,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=None if os.environ.get("FORGEGUARD_DEBUG") else subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C reaches the parent alone, and one signal stops a Tesseract too
            )

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def is_overdue(self) -> bool:
        return time.monotonic() - self._began > self._seconds

    def begin(self, call: Call) -> None:
        self._seconds, self._began = call.seconds or math.inf, time.monotonic()
        with suppress(ConnectionError):  # `result` tells of its death
            self.connection.send(call.function)

    def result(self) -> object:
        if not self.connection.poll():
            self.stop()
            return Lost(
                f"it was stopped after {self._seconds:g} s. Ask for a plain scan, or raise limits.seconds_per_page."
            )
        try:
            return self.connection.recv()
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_TICK)
            self.stop()
            return Lost(_death(self._process.returncode))

    def stop(self) -> None:
        if self.connection.closed:
            return
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()
        self.connection.close()


def _death(status: int) -> str:
    if status == -signal.SIGKILL:
        return "its worker was killed, perhaps for lack of memory. Scan it again, with fewer --jobs."
    how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return f"its worker crashed ({how}). Scan it again; if that fails too, ask for a fresh scan of the document."
