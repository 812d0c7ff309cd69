"""A command's wall time, CPU time and memory, for the benchmarks that run ForgeGuard as a user does."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

FORGEGUARD = [sys.executable, "-m", "forgeguard"]
SAMPLE = Path(__file__).parents[1] / "sample_docs" / "claim-genuine.pdf"  # one scanned A4 page at 300 dpi
_RUSAGE_BYTES = 1 if sys.platform == "darwin" else 1024

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float  # of the command and its children
    peak: float  # MB in the largest process
    samples: list[tuple[float, float]]  # MB in the command itself and in its largest child, twice a second

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s  {self.cpu:7.2f} CPU s  {self.peak:6.0f} MB"


def measured(command: Sequence[str | Path]) -> Cost:
    samples: list[tuple[float, float]] = []
    ended, began = threading.Event(), time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def sample() -> None:
        while not ended.wait(0.5):
            with suppress(psutil.Error):
                if children := (parent := psutil.Process(process.pid)).children():
                    samples.append((parent.memory_info().rss / 1e6, max(c.memory_info().rss for c in children) / 1e6))

    threading.Thread(target=sample, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - began
    ended.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        print(f"(exit status {process.returncode}: {' '.join(map(str, command))})")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _RUSAGE_BYTES / 1e6, samples)
