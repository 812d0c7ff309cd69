"""`eval` and `tune` on real files, with the funnel voting on two cheap signals."""

import json

import numpy as np
import pytest
from PIL import Image

from forgeguard.batch.local import LocalPool
from forgeguard.config import load_config
from forgeguard.evaluate.labels import read_labels
from forgeguard.evaluate.metrics import Outcome, figures
from forgeguard.evaluate.surveys import survey_set
from forgeguard.evaluate.tuning import Plan, config_text, tune
from forgeguard.pipeline import Scanner
from tests.support.claims import bill, scan_of
from tests.support.cli import run
from tests.support.labelled import config_with
from tests.support.print_shop import PAPER, box_of

WORDS = ("Asha Verma", "12,500.00", "8,340.00", "14/03/2024")


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    (folder / "files").mkdir()
    labels = {"broken.png": {"category": None}}
    (folder / "files/broken.png").write_bytes(b"not a picture")
    for number in range(6):
        rgb, labels[f"{number}.png"] = scan_of(bill(), seed=number), {"category": None, "channel": "flatbed"}
        if number < len(WORDS):
            box = box_of(WORDS[number]).padded(20, 12)
            rgb[box.slices] = PAPER
            boxes = [np.divide((box.x, box.y, box.w, box.h), rgb.shape[1::-1] * 2).tolist()]
            labels[f"{number}.png"] |= {"category": "T4", "boxes": boxes}
        Image.fromarray(rgb).save(folder / "files" / f"{number}.png", compress_level=1)
    (folder / "labels.json").write_text(json.dumps(labels))
    voters = {"smoothness": {"weight": 1.0}, "dct_flatness": {"weight": 0.5, "on_suspicion": True}}
    silent = {c: {"voters": dict.fromkeys(own.voters, {"weight": 0})} for c, own in load_config().categories.items()}
    silent["T4"] = {"bias": -3, "threshold": 0.999, "voters": silent["T4"]["voters"] | voters}
    (folder / "start.yaml").write_text(config_text(config_with(silent).narrowed(None, "eng")))
    return folder


def test_the_figures_of_the_search_are_those_of_a_scan_with_the_written_config(dataset, tmp_path):
    labels, start = read_labels(dataset), load_config(dataset / "start.yaml")
    with LocalPool(1) as pool:
        cases = list(survey_set(pool, Scanner.checked(start), labels, tmp_path / "cache"))
    tuned = tune(cases, start, Plan(folds=2))
    assert tuned.fitted.weighted_f1.value > tuned.before.weighted_f1.value
    (tmp_path / "tuned.yaml").write_text(config_text(tuned.config))
    scanner = Scanner.checked(load_config(tmp_path / "tuned.yaml"))
    assert figures([Outcome.of(label, scanner.scan(label.path)) for label in labels]) == tuned.fitted
    # New thresholds and weights need no new survey, so there need be no workers.
    readable = [label for label in labels if label.name != "broken.png"]
    cached = survey_set(type("Idle", (), {"capacity": 1}), scanner, readable, tmp_path / "cache")
    assert {case.label.name: case for case in cached} == {c.label.name: c for c in cases if c.label in readable}


def test_eval_measures_and_draws_what_tune_wrote(dataset, tmp_path):
    tuned = run("tune", dataset, "--config", dataset / "start.yaml", "--out", tmp_path / "tuned.yaml", "-j", 1)
    assert tuned.status == 0 and "Held-out weighted F1 changes by" in tuned.stdout
    assert (tmp_path / "tuned-curves.svg").exists()
    (tmp_path / "0.png-p1-false-miss.jpg").touch()
    ran = run("eval", dataset, "--config", tmp_path / "tuned.yaml", "--json", "--overlays", tmp_path, "-j", 1)
    result = json.loads(ran.stdout)
    assert result["by"]["channel"]["flatbed"]["weighted_f1"]["value"] > 0.7
    assert result["all"]["unexamined"] == 1 and "broken.png" in ran.stderr
    assert [picture.name for picture in tmp_path.glob("0.png*")] == ["0.png-p1-hit.jpg"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["eval", "--by", "colour"], "The tags are: channel"),
        (["tune", "--out", "labels.json"], "YAML file"),
        (["tune", "--out", "t.yaml", "--max-false-alarms", "5"], "0.05 or 5%"),
        (["tune", "--out", "t.yaml", "--calibrate", "--profile", "paper"], "logistic"),
    ],
)
def test_wrong_usage_is_refused_before_any_scan(dataset, arguments, message):
    ran = run(*arguments, dataset)
    assert ran.status == 2 and message in ran.stderr
