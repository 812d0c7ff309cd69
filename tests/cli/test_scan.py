import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest

from forgeguard.cli.progress import Progress
from tests.support.cli import run
from tests.support.files import claim, encoded, printed, saved, scanned_pdf

SAMPLES = Path(__file__).parents[2] / "sample_docs"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_sample_claim_is_flagged_with_a_table_and_fails_a_gate():
    ran = run("scan", SAMPLES / "claim.pdf", "--fail-on", "review")
    assert ran.status == 1 and "What was seen" in ran.stdout
    assert "forgeguard-reports/claim.pdf/report.html" in ran.stderr
    assert list(Path("forgeguard-reports/claim.pdf").glob("page-1/T?.yaml"))
    assert run("scan", SAMPLES / "claim.pdf").status == 0


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_a_scan_opens_no_network_socket_in_any_process_or_library():
    claim(Path("photo.jpg"))
    tracing = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=%network,execve", "--output=trace"]
    scan = [sys.executable, "-m", "forgeguard", "scan", SAMPLES / "claim-genuine.pdf", "photo.jpg", "--jobs", "1"]
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    ran = subprocess.run([*tracing, *scan], env=environment, capture_output=True, text=True)
    trace = Path("trace").read_text()
    assert ran.returncode == 0, ran.stderr
    assert "forgeguard.batch.worker" in trace and "socketpair(AF_UNIX" in trace  # the trace does see such calls
    assert "AF_INET" not in trace


def test_an_unreadable_file_gets_one_line_and_a_report_and_the_others_are_scanned():
    saved(Path("in/[red]\x1b[2J.pdf"), b""), saved(Path("in/notes.txt"), b"hello")
    claim(Path("in/दावा 1.JPG"))
    ran = run("scan", "in", "--only", "T8", "--jobs", 1)
    assert ran.status == 3 and ran.stdout.startswith("clear")
    assert ran.stderr.startswith("in/[red]\\x1b[2J.pdf: error: The file is empty.")
    assert "Skipped 1 file" in ran.stderr
    assert len(list(Path("forgeguard-reports").glob("*/report.json"))) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_is_scanned():
    claim(Path(os.fsdecode(b"in/re\xe7u.jpg")))
    ran = run("scan", "in", "--only", "T8", "--json")
    assert (ran.status, json.loads(ran.stdout)["file"]) == (0, "in/re\\xe7u.jpg")


def test_a_locked_pdf_is_scanned_once_its_password_is_given_and_the_password_is_not_kept():
    pdf = scanned_pdf(encoded(printed(), "JPEG"))
    saved(Path("a.pdf"), pdf.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="open sesame", owner_pw="x"))
    saved(Path("password"), "open sesame\r\n".encode("utf-8-sig"))
    assert run("scan", "a.pdf", "--only", "T8").status == 3
    assert run("scan", "a.pdf", "--only", "T8", "--password-file", "password").status == 0
    assert not any(b"sesame" in path.read_bytes() for path in Path("forgeguard-reports").rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["absent.pdf"], "absent.pdf: no such file"),
        (["a.jpg", "--only", "T1,T10"], "T10"),
        (["a.jpg", "--config", "bad.yaml"], "funnel.high_risk"),
        (["a.jpg", "--lang", "klingon"], "Install it with"),
        (["a.jpg", "--jobs", "0"], "--jobs"),
        (["a.jpg", "--out", "bad.yaml"], "cannot use bad.yaml"),
        (["a.jpg", "--index", "bad.yaml"], "bad.yaml"),
    ],
)
def test_wrong_usage_is_named_and_nothing_is_written(arguments, named):
    claim(Path("a.jpg")), saved(Path("bad.yaml"), b"funnel: {high_risk: 7}")
    ran = run("scan", *arguments)
    assert ran.status == 2 and named in ran.stderr
    assert not Path("forgeguard-reports").exists()


def test_without_tesseract_scan_and_doctor_name_the_command_that_installs_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    for ran in (run("scan", claim(Path("a.jpg"))), run("doctor")):
        assert ran.status == 2 and "install tesseract" in ran.stdout + ran.stderr


def test_doctor_passes_here_and_notices_a_changed_model(monkeypatch):
    assert run("doctor").status == 0
    saved(Path("SHA256SUMS"), b"0123  localiser.onnx\n"), saved(Path("localiser.onnx"), b"changed")
    monkeypatch.setattr("forgeguard.cli.commands.doctor.MODELS", Path())
    ran = run("doctor")
    assert ran.status == 2 and "not the file that was shipped" in ran.stdout


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "forgeguard", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "scan" in ran.stdout and "numpy" not in ran.stderr and "pydantic" not in ran.stderr


def test_without_a_terminal_progress_is_plain_lines(monkeypatch, capsys):
    monkeypatch.setattr("forgeguard.cli.progress._LOG_EVERY", 0)
    with Progress("Scanning", 4) as progress:
        progress.advance()
    line = capsys.readouterr().err
    assert line.startswith("Scanning: 1 of 4 files, ") and line.endswith(" left\n") and "\x1b" not in line
