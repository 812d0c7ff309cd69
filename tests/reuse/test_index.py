import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from forgeguard.errors import UsageError
from forgeguard.reuse.index import check_index, entries, register, remove
from tests.support.claims import CONFIG, bill, matches, saved_as, scan_of
from tests.support.cli import run

SCAN = scan_of(bill())


@pytest.fixture
def claim(tmp_path):
    return saved_as(tmp_path / "patient-asha.png", SCAN)


@pytest.fixture
def index(tmp_path, claim):
    register(tmp_path / "claims.db", claim, CONFIG)
    return tmp_path / "claims.db"


def test_a_file_does_not_match_itself_even_after_a_move(index, claim, tmp_path):
    assert matches(index, claim) == ([], [])
    assert matches(index, moved := claim.rename(tmp_path / "archived.png")) == ([], [])
    assert [entry.path for entry in entries(index)] == [moved]


def test_the_same_bytes_sent_in_again_are_a_match(index, claim, tmp_path):
    again = shutil.copyfile(claim, tmp_path / "again.png")
    claim.unlink()
    assert matches(index, again)[0]


def test_a_blank_page_matches_nothing(index, tmp_path):
    for name in ("one.png", "two.png"):
        findings, [note] = matches(index, saved_as(tmp_path / name, np.full((300, 200, 3), 255, np.uint8)))
        assert not findings and "too little print" in note


def test_a_removed_file_leaves_no_trace(index, claim, tmp_path):
    assert index.stat().st_mode & 0o077 == 0
    assert json.loads(run("index", index, "--json").stdout)["file"] == str(claim)
    assert run("index", index, "--remove", tmp_path / "other.png").status == 2
    assert b"JFIF" in index.read_bytes()
    assert run("index", index, "--remove", claim).status == 0
    assert b"patient-asha" not in index.read_bytes() and b"JFIF" not in index.read_bytes()
    assert matches(index, saved_as(tmp_path / "again.jpg", SCAN)) == ([], [])


def test_parallel_workers_lose_nothing_and_a_late_copy_outlives_the_early_ones(claim, tmp_path):
    copies = [shutil.copyfile(claim, tmp_path / f"{n}.png") for n in range(18)]
    with ThreadPoolExecutor(6) as workers:
        list(workers.map(lambda copy: register(tmp_path / "new.db", copy, CONFIG), copies + copies[:3]))
    *early, last = entries(tmp_path / "new.db")
    assert sorted(entry.path for entry in (*early, last)) == sorted(copies)
    remove(tmp_path / "new.db", early)
    assert matches(tmp_path / "new.db", claim)[0][0].details["earlier_file"] == str(last.path)


def test_a_kill_in_the_middle_of_a_write_loses_only_that_write(index, claim, tmp_path):
    script = """if True:
        import os, pathlib, sys
        from forgeguard.reuse.database import opened, writing
        with opened(pathlib.Path(sys.argv[1])) as database, writing(database):
            database.execute("PRAGMA cache_size = 1")
            database.execute("UPDATE pages SET jpeg = zeroblob(1000000)")
            os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script, index], check=False).returncode == -9
    assert matches(index, saved_as(tmp_path / "again.jpg", SCAN))[0]


def test_another_file_is_never_taken_for_an_index(claim, tmp_path):
    (theirs := sqlite3.connect(tmp_path / "theirs.db")).execute("CREATE TABLE patients (name)")
    theirs.close()
    for path, message in ((claim, "not a database"), (tmp_path / "theirs.db", "another program's")):
        before = path.read_bytes()
        with pytest.raises(UsageError, match=message):
            check_index(path)
        assert path.read_bytes() == before
