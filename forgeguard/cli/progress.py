"""Progress with rate and time left: a bar on a terminal, and plain lines in a log."""

import datetime
import time
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from forgeguard.cli.console import plain, say, stderr

Item = TypeVar("Item")

_LOG_EVERY = 10.0  # seconds


class Progress:
    def __init__(self, doing: str, total: int, unit: str = "files") -> None:
        self._doing, self._total, self._unit = doing, total, unit
        self._done = 0.0
        self._began = self._logged = time.monotonic()
        self._live = Live(console=stderr, get_renderable=self._bar, transient=True, redirect_stdout=False)

    def __enter__(self) -> Self:
        if stderr.is_interactive:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def advance(self, steps: float = 1) -> None:
        self._done += steps
        if not stderr.is_interactive and time.monotonic() - self._logged >= _LOG_EVERY:
            self._logged = time.monotonic()
            say(f"{self._doing}: {self._status()}")

    def _status(self) -> str:
        parts = [f"{int(self._done + 1e-6):,} of {self._total:,} {self._unit}"]
        if self._done and self._total:
            rate = self._done / max(time.monotonic() - self._began, 1e-3)
            left = datetime.timedelta(seconds=round(max(self._total - self._done, 0) / rate))
            parts += [f"{self._done / self._total:.0%}", f"{rate * 60:,.1f} a minute", f"{left} left"]
        return ", ".join(parts)

    def _bar(self) -> Table:
        row = Table.grid(padding=(0, 1))
        row.add_row(plain(self._doing), ProgressBar(self._total, self._done, width=16), plain(self._status()))
        return row


def tracked(items: Iterable[Item], doing: str, total: int, unit: str = "files") -> Iterator[Item]:
    with Progress(doing, total, unit) as progress:
        for item in items:
            yield item
            progress.advance()
