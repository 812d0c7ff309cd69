import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from tests.support.cli import run
from tests.support.files import claim

pytest.importorskip("distributed")


@pytest.fixture
def dask(faults):
    started = []

    def start(*args):
        command = [sys.executable, "-m", "dask", *args, "--host", "127.0.0.1", "--no-dashboard"]
        started.append(subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"], stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_cluster_that_loses_a_worker_midway_gives_the_same_reports_as_this_machine(faults, dask):
    for seed in range(3):
        claim(Path(f"claims/{seed}.jpg"), seed)
    claim(Path("claims/long.pdf"), pages=3)
    scan = ["scan", "claims", "--only", "T8", "--json"]
    here = run(*scan, "--out", "here", "--jobs", 1)
    faults.clear()
    faults.set("1.jpg.1", "hang")

    dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
    faults.until(lambda: Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}"))
    address = json.loads(Path("scheduler.json").read_text())["address"]
    workers = {
        process.pid: process for process in (dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in "ab")
    }

    def kill_the_busy_worker():
        faults.until(lambda: "1.jpg.1" in faults.begun())
        faults.set("1.jpg.1", "")
        workers[psutil.Process(faults.begun()["1.jpg.1"][0]).ppid()].kill()

    with ThreadPoolExecutor() as thread:
        killed = thread.submit(kill_the_busy_worker)
        there = run(*scan, "--out", "there", "--scheduler", address)
        killed.result()
    assert (there.status, there.stdout) == (0, here.stdout)
    assert Path("there/summary.csv").read_bytes() == Path("here/summary.csv").read_bytes()


def test_a_scheduler_that_does_not_answer_is_a_usage_error(faults, monkeypatch):
    monkeypatch.setattr("forgeguard.batch.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:  # bound but not listening
        ours.bind(("127.0.0.1", 0))
        ran = run("scan", claim(Path("a.jpg")), "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert ran.status == 2 and "no Dask scheduler answers" in ran.stderr
