import resource
import struct
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forgeguard
from forgeguard.config import Limits, load_config
from forgeguard.errors import UsageError
from forgeguard.funnel import examine
from forgeguard.signals import Region, Regions, pitch_break, provenance
from tests.support.files import claim, encoded, printed, saved, scanned_pdf

QUICK = load_config().only([])
JPEG = encoded(printed(), "JPEG")
WHOLE = [JPEG, encoded(printed()[:300, :300]), encoded(printed()[:300, :300], "TIFF"), scanned_pdf(JPEG).tobytes()]


def scan(path, **limits):
    return forgeguard.scan(path, config=QUICK.model_copy(update={"limits": Limits(**limits)}))


def test_a_scan_returns_a_typed_report_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = claim(tmp_path / "a.pdf", pages=2)
    before = path.read_bytes()
    report = forgeguard.scan("a.pdf", only="t8", lang="eng")
    assert isinstance(report, forgeguard.Report)
    assert (report.file, report.verdict, len(report.pages)) == ("a.pdf", "clear", 2)
    assert (report.version, list(report.config["categories"])) == (forgeguard.__version__, ["T8"])
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"<html>Sign in</html>", "neither a PDF nor an image"), (b"%PDF-1.7\n", "cut short")],
)
def test_an_unreadable_file_is_an_error_that_says_what_to_ask_for(tmp_path, content, cause):
    report = scan(saved(tmp_path / "a.pdf", content))
    assert report.verdict == "error" and cause in report.problems[0] and "Ask the sender" in report.problems[0]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(WHOLE), st.floats(0, 0.99))
def test_a_file_that_is_cut_short_is_never_clear(tmp_path_factory, whole, share):
    report = scan(saved(tmp_path_factory.mktemp("cut") / "a", whole[: int(len(whole) * share)]))
    assert report.verdict in ("error", "incomplete") and "Ask the sender" in report.problems[0]


def test_a_crash_on_one_page_is_a_problem_on_that_page(tmp_path, monkeypatch):
    working = examine.examine
    monkeypatch.setattr(examine, "examine", lambda page: working(page) if page.source.number == 1 else 1 / 0)
    report = scan(claim(tmp_path / "a.pdf", pages=3))
    assert report.verdict == "incomplete" and report.pages[0].origin
    assert len(report.problems) == 1 and report.problems[0].startswith("Pages 2-3: its examination failed: ZeroDiv")


@pytest.mark.parametrize(("limit", "value"), [("pages", 1), ("megabytes", 0.01), ("megapixels", 0.1)])
def test_past_a_limit_the_problem_names_it(tmp_path, limit, value):
    report = scan(claim(tmp_path / "a.pdf", pages=2), **{limit: value})
    assert report.verdict != "clear" and f"limits.{limit}" in report.problems[0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_a_huge_picture_is_refused_before_its_memory_is_taken(tmp_path):
    png = bytearray(encoded(printed()))
    png[16:24] = struct.pack(">II", 50_000, 50_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    pdf = scanned_pdf(encoded(printed()))
    for side in ("Width", "Height"):
        pdf.xref_set_key(pdf[0].get_images()[0][0], side, "30000")
    saved(tmp_path / "in/a.png", bytes(png)), saved(tmp_path / "in/a.pdf", pdf)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (800 << 20, 800 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    command = [sys.executable, "-m", "forgeguard", "scan", "in", "--jobs", "1"]
    ran = subprocess.run(command, cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    assert ran.returncode == 3 and ran.stderr.count("megapixels, over the limit") == 2


def test_an_adapted_model_is_recorded_by_its_hash(tmp_path):
    model = saved(tmp_path / "ours.onnx", b"weights")
    saved(tmp_path / "ours.yaml", b"localiser: ours.onnx")
    report = forgeguard.scan(saved(tmp_path / "empty.pdf", b""), config=tmp_path / "ours.yaml")
    assert report.models["localiser.onnx"].startswith("9a129038")
    model.unlink()
    with pytest.raises(UsageError, match="cannot read the model"):
        forgeguard.scan(tmp_path / "empty.pdf", config=tmp_path / "ours.yaml")


def test_one_signals_crash_does_not_hide_what_the_others_find(tmp_path, monkeypatch):
    monkeypatch.setattr(pitch_break, "measure", lambda page: 1 / 0)
    monkeypatch.setattr(provenance, "measure", lambda page: Regions([Region(None, 1.0, "Declared.", "generated")]))
    monkeypatch.setattr(pitch_break, "APPLIES_TO", provenance.APPLIES_TO)
    report = forgeguard.scan(claim(tmp_path / "a.jpg"), only="T7,T8")
    assert "T8" in [finding.category for finding in report.findings] and "ZeroDivisionError" in report.problems[0]
