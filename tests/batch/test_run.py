import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.cli import run
from tests.support.files import claim

QUICK = ["--only", "T8", "--out", "out"]
CLAIMS = Path("claims")


def scan(*args):
    ran = run("scan", *(args or [CLAIMS]), *QUICK, "--json")
    return ran, {Path(report["file"]).name: report for report in map(json.loads, ran.stdout.splitlines())}


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_results_depend_neither_on_workers_nor_on_order_and_a_pdfs_pages_are_shared_out(faults):
    files = [claim(CLAIMS / "a.pdf", pages=4), claim(CLAIMS / "b.jpg", 5)]
    one, _ = scan(*files, "--jobs", 1)
    summary = Path("out/summary.csv").read_bytes()
    shutil.rmtree("out")
    faults.clear()
    five, reports = scan(*reversed(files), "--jobs", 3)
    assert (one.status, one.stdout, summary) == (0, five.stdout, Path("out/summary.csv").read_bytes())
    assert [page["page"] for page in reports["a.pdf"]["pages"]] == [1, 2, 3, 4]
    assert len({worker for page, (worker, _) in faults.begun().items() if page.startswith("a.pdf")}) > 1


def test_a_file_is_skipped_only_while_it_and_the_setup_are_unchanged(faults):
    claim(CLAIMS / "a.jpg"), claim(CLAIMS / "b.jpg", 1)

    def scanned(*options):
        faults.clear()
        assert len(scan(CLAIMS, "--jobs", 1, *options)[1]) == 2
        return sorted(faults.begun())

    assert scanned() == ["a.jpg.1", "b.jpg.1"]
    assert scanned() == []
    claim(CLAIMS / "b.jpg", 2)
    stale, theirs = Path("out/b.jpg/page-1/T2.yaml"), Path("out/b.jpg/my notes.txt")
    stale.parent.mkdir()
    stale.touch(), theirs.touch()
    assert scanned() == ["b.jpg.1"]
    assert not stale.exists() and theirs.exists()
    assert scanned("--force") == scanned("--lang", "eng") == ["a.jpg.1", "b.jpg.1"]


def test_a_worker_that_crashes_or_is_killed_costs_only_its_file_or_page(faults):
    for name in ("crash.jpg", "fine.jpg", "kill.jpg"):
        claim(CLAIMS / name)
    claim(CLAIMS / "long.pdf", pages=3)
    faults.set("crash.jpg.1", "crash"), faults.set("kill.jpg.1", "kill"), faults.set("long.pdf.2", "crash")
    ran, reports = scan(CLAIMS, "--jobs", 1)
    assert ran.status == 3 and "Traceback" not in ran.stderr
    assert [report["verdict"] for report in reports.values()] == ["error", "clear", "error", "incomplete"]
    assert "Segmentation fault" in reports["crash.jpg"]["problems"][0]
    assert "killed" in reports["kill.jpg"]["problems"][0]
    assert reports["long.pdf"]["problems"][0].startswith("Page 2: its worker crashed")
    assert [page["page"] for page in reports["long.pdf"]["pages"]] == [1, 3]

    faults.clear()
    assert scan(CLAIMS, "--jobs", 1)[0].status == 0
    assert "fine.jpg.1" not in faults.begun()


def test_a_worker_that_hangs_is_stopped_with_its_child_and_the_rest_are_scanned(faults):
    claim(CLAIMS / "a.jpg"), claim(CLAIMS / "b.jpg")
    faults.set("a.jpg.1", "hang")
    Path("limits.yaml").write_text("limits: {seconds_per_page: 10}")
    _, reports = scan(CLAIMS, "--jobs", 1, "--config", "limits.yaml")
    assert "stopped after 10 s" in reports["a.jpg"]["problems"][0]
    assert reports["b.jpg"]["verdict"] == "clear"
    faults.until(lambda: all(map(is_gone, faults.begun()["a.jpg.1"])))


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_after_ctrl_c_or_kill_no_worker_is_left_and_the_same_command_carries_on(faults, sent, status):
    for name in "abc":
        claim(CLAIMS / f"{name}.jpg")
    faults.set("b.jpg.1", "hang")
    process = subprocess.Popen(
        [sys.executable, "-m", "forgeguard", "scan", CLAIMS, *QUICK, "--jobs", "1"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    )
    try:
        faults.until(lambda: "b.jpg.1" in faults.begun())
        assert "another scan is writing" in scan()[0].stderr
    finally:
        os.kill(process.pid, sent)
    assert b"Traceback" not in process.communicate()[1] and process.returncode == status
    faults.until(lambda: all(map(is_gone, faults.begun()["b.jpg.1"])))

    faults.clear()
    ran, reports = scan(CLAIMS, "--jobs", 1)
    assert (ran.status, len(reports), sorted(faults.begun())) == (0, 3, ["b.jpg.1", "c.jpg.1"])


def test_a_full_disk_stops_the_batch_with_no_half_report_and_it_carries_on_later(faults):
    claim(CLAIMS / "a.jpg"), claim(CLAIMS / "b.jpg")
    faults.set("b.jpg.full")
    ran, _ = scan(CLAIMS, "--jobs", 1)
    assert ran.status == 3 and "No space left on device" in ran.stderr
    assert not list(Path("out/b.jpg").glob("*report.json*"))

    faults.clear()
    assert scan(CLAIMS, "--jobs", 1)[0].status == 0
    assert list(faults.begun()) == ["b.jpg.1"]


def test_a_file_is_scanned_again_when_the_index_has_something_new_to_say_of_it(faults):
    def scanned():
        faults.clear()
        return run("scan", CLAIMS, "--out", "out", "--only", "T8", "--jobs", 1, "--index", "claims.db").status

    claim(CLAIMS / "a.jpg")
    assert scanned() == 0
    assert (scanned(), faults.begun()) == (0, {})
    claim(CLAIMS / "again.jpg")
    assert (scanned(), sorted(faults.begun())) == (0, ["a.jpg.1", "again.jpg.1"])


def test_the_summary_keeps_earlier_runs_files_for_as_long_as_they_exist(faults):
    first, second = claim(Path("jan/claim.jpg")), claim(Path("feb/claim.jpg"), 1)
    scan(first), scan(second)
    assert len(list(Path("out").glob("*/report.json"))) == 2
    assert "jan/claim.jpg" in Path("out/summary.csv").read_text()
    first.unlink()
    scan(second)
    assert "jan/claim.jpg" not in Path("out/summary.csv").read_text()
