import csv
import json

import pytest
from PIL import Image

from tests.support.cli import run
from tests.support.scans import sheet
from tests.support.signing import with_credentials

for package in ("timm", "matplotlib"):
    pytest.importorskip(package)


def study(name, out, *options):
    """Each table's rows by their first cell, once it is seen that every table is printed, written and drawn."""
    ran = run("study", name, "--size", "tiny", "--out", out, "--jobs", 1, *options)
    assert ran.status == 0, ran.stderr
    folder, tables = out / f"study-{name}", {}
    for path in folder.glob("*.csv"):
        rows = list(csv.DictReader(path.read_text().splitlines()))
        tables[path.stem] = {next(iter(row.values())): row for row in rows}
        assert Image.open(path.with_suffix(".png")).getextrema()[0] == (0, 255)
        assert all(f"| {title} |" in ran.stdout for title in tables[path.stem])
        assert f"({path.stem}.png)" in (folder / "results.md").read_text()
    return tables


def test_edges_compares_each_model_with_itself_and_a_rerun_trains_nothing(tmp_path):
    tables = study("edges", tmp_path)
    assert set(tables["accuracy"]) == set(tables["latency"]) >= {"CNN 3x3, 32 wide", "ViT", "CAE-SVM"}
    for row in tables["accuracy"].values():
        gain = float(row["Accuracy with"]) - float(row["Accuracy without"])
        assert float(row["Gain"]) == pytest.approx(gain, abs=1e-4)
    assert all(0 < float(row["Mean"]) <= float(row["Peak"]) for row in tables["activation"].values())
    kept = {path: path.stat().st_mtime_ns for path in (tmp_path / "cache").iterdir()}
    assert study("edges", tmp_path) == tables
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "cache").iterdir()} == kept


def test_languages_tests_every_model_and_the_scanner_in_each_language(tmp_path):
    tables = study("languages", tmp_path)
    assert len(tables["transfer"]) == 9
    for row in (*tables["transfer"].values(), tables["scanner"]["Any category"]):
        assert all(0 <= float(row[language]) <= 1 for language in ("English", "Korean", "Hindi"))
    assert all(float(row["Perimetric"]) > 1 for row in tables["complexity"].values())


def test_ten_class_gives_a_confusion_matrix_for_each_model_and_kind_of_writing(tmp_path):
    tables = study("ten-class", tmp_path)
    assert len(tables.pop("accuracy")) == len(tables) == 4
    for matrix in tables.values():
        assert len(matrix) == 10
        assert all(sum(int(row[name]) for name in matrix) == pytest.approx(100, abs=4) for row in matrix.values())


def test_adaptation_covers_ratios_amounts_depths_and_the_classical_masks_on_the_users_pages(tmp_path):
    (tmp_path / "own").mkdir()
    for number in range(4):
        Image.fromarray(sheet().rgb[200 * number :][:500]).save(tmp_path / "own" / f"{number}.png")
    titles = " | ".join(study("adaptation", tmp_path / "out", "--from", tmp_path / "own")["adaptation"])
    for part in ("1:10", "40 synthetic", "3 layers, MMD", "18 layers, MMD", "no MMD", "classical masks"):
        assert part in titles


def test_ablation_credits_the_signal_and_the_family_that_found_the_forgery(tmp_path):
    (tmp_path / "files").mkdir()
    genuine, forged = tmp_path / "files" / "genuine.jpg", tmp_path / "files" / "forged.jpg"
    Image.fromarray(sheet().rgb[200:600, :600]).save(genuine, quality=90)
    forged.write_bytes(with_credentials(genuine.read_bytes(), ("c2pa.created", "trainedAlgorithmicMedia")))
    labels = {genuine.name: {"category": None}, forged.name: {"category": "T8"}}
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    tables = study("ablation", tmp_path / "out", "--set", tmp_path)
    f1 = {
        title: float(tables["families"][title]["Weighted F1"])
        for title in ("Classical only", "Networks only", "Hybrid")
    }
    assert f1 == {"Classical only": 1, "Networks only": 0, "Hybrid": 1}
    assert [signal for signal, row in tables["signals"].items() if float(row["Weighted F1 added"])] == ["provenance"]
    assert {"Paper profile: hybrid", "Binary ELA classifier"} < set(tables["families"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["edges", "--set", "."], "ablation study alone"), (["languages", "--from", "."], "takes no --from")],
)
def test_an_option_that_a_study_would_ignore_is_refused(arguments, cause):
    ran = run("study", *arguments)
    assert (ran.status, cause in ran.stderr) == (2, True)
