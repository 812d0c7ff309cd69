import json
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from forgeguard.config import load_config
from forgeguard.evaluate.labels import read_labels
from forgeguard.report.folder import write_report
from forgeguard.report.overview import write_overview
from tests.support import pdfs
from tests.support.cli import run
from tests.support.reports import MARKUP, VALUE, finding, report_of, saved_page

ODD_NAME = "दावा #1 50% ?.jpg"


@pytest.fixture(scope="module")
def queue(tmp_path_factory):
    root = tmp_path_factory.mktemp("batch")
    cases = {
        "clear.jpg": {},
        "broken.jpg": {"pages": [], "verdict": "error", "problems": [MARKUP]},
        "wiped.jpg": {"findings": [finding("T4", confidence=0.6, explanation=f"Smooth paper. {MARKUP}")]},
        ODD_NAME: {"findings": [finding("T1", source=VALUE.moved(0, 50), confidence=0.9), finding("T2")]},
    }
    entries = []
    for seed, (name, fields) in enumerate(cases.items()):
        path = saved_page(root / "claims" / name, seed)
        entries.append((Path(name), report := report_of(path, **fields)))
        write_report(report, path, root / "out" / name)
    write_overview(root / "out", entries)
    return (root / "out/index.html").as_uri()


def listed(tab):
    rows = sorted(tab.get_by_role("listbox").get_by_role("option").all(), key=lambda row: row.bounding_box()["y"])
    return [row.locator(".name bdi").first.inner_text() for row in rows]


def open_report(tab, name):
    report = tab.frame_locator("iframe")
    expect(report.locator(".queued .masthead")).to_contain_text(name)
    return report


def mark(tab, key, state):
    tab.keyboard.press(key)
    expect(tab.locator(".row[aria-selected=true] .state")).to_contain_text(state)


def exported(tab, path):
    with tab.expect_download() as download:
        tab.locator("#export").click()
    download.value.save_as(path)
    return path


def test_the_riskiest_come_first_and_filters_narrow_them(tab, queue):
    tab.goto(queue)
    assert listed(tab) == [ODD_NAME, "wiped.jpg", "broken.jpg", "clear.jpg"]
    expect(tab.locator(".row.error .lead")).to_have_text(MARKUP)
    expect(tab.locator(".row img").first).not_to_have_js_property("naturalWidth", 0)
    for label, value, names in (("Verdict", "clear", ["clear.jpg"]), ("Category", "T2", [ODD_NAME])):
        tab.get_by_label(label).select_option(value)
        assert listed(tab) == names
        tab.get_by_label(label).select_option("")
    for words, names in (("दावा", [ODD_NAME]), (" SMOOTH erasure", ["wiped.jpg"]), ("nowhere", [])):
        tab.get_by_label("Search").fill(words)
        assert listed(tab) == names


def test_marks_survive_a_reload_and_only_fully_reviewed_files_are_exported(tab, queue, tmp_path):
    tab.goto(queue)
    open_report(tab, ODD_NAME)
    mark(tab, "c", "1 of 2")
    expect(tab.locator("#export")).to_be_disabled()
    tab.keyboard.press("j")
    open_report(tab, "wiped.jpg").get_by_role("button", name="Dismiss").click()
    expect(tab.locator("#export")).to_be_enabled()
    (only,) = json.loads(exported(tab, tmp_path / "first.json").read_bytes())["files"]
    assert (Path(only["path"]).name, only["forgeries"]) == ("wiped.jpg", [])

    tab.reload()
    dismiss = open_report(tab, "wiped.jpg").get_by_role("button", name="Dismiss")
    expect(dismiss).to_have_attribute("aria-pressed", "true")
    dismiss.click()  # takes the mark back, and leaves the focus in the report
    expect(tab.locator("#export")).to_be_disabled()
    tab.keyboard.press("k")
    open_report(tab, ODD_NAME)
    mark(tab, "d", "Confirmed")
    tab.locator(".row.clear").click()
    open_report(tab, "clear.jpg")
    mark(tab, "c", "Genuine")

    forged, genuine = read_labels(exported(tab, tmp_path / "labels.json"))
    assert (genuine.path.name, genuine.truths) == ("clear.jpg", ())
    assert [(truth.category, truth.page) for truth in forged.truths] == [("T1", 1)] * 2
    assert forged.truths[0].box == pytest.approx((200 / 600, 178 / 800, 90 / 600, 28 / 800), abs=1e-5)


def test_marks_made_on_a_real_scan_feed_eval_and_tune(tab, tmp_path):
    (claims := tmp_path / "claims").mkdir()
    for seed in range(4):
        genuine = pdfs.by_pymupdf(tmp_path / "genuine.pdf", rows := pdfs.table(seed))
        total = pdfs.locate(genuine, rows[-1][-1])
        pdfs.edited(genuine, claims / f"{seed}.pdf", partial(pdfs.white_box, value=total, new="99,999.00"))
    hidden_text_alone = {
        category.value: {"voters": {name: {"weight": 0} for name in settings.voters if "pdf_hidden" not in name}}
        for category, settings in load_config().categories.items()
    }
    (config := tmp_path / "quick.yaml").write_text(json.dumps({"categories": hidden_text_alone}))
    quick = ("--jobs", 1, "--config", config)
    assert run("scan", claims, "--out", tmp_path / "out", *quick).status == 0

    tab.goto((tmp_path / "out/index.html").as_uri())
    for name, (key, state) in zip(listed(tab), [("c", "Confirmed"), ("d", "Dismissed")] * 2, strict=True):
        open_report(tab, name)
        mark(tab, key, state)
        tab.keyboard.press("j")
    labels = exported(tab, tmp_path / "labels.json")

    figures = json.loads(run("eval", labels, "--json", *quick).stdout)["all"]
    assert [figures["categories"]["T2"][count] for count in ("labelled", "predicted", "hits")] == [2, 4, 2]
    assert figures["false_alarms"]["value"] == 1
    tuned = run("tune", labels, "--out", tmp_path / "tuned.yaml", "--folds", 2, *quick)
    assert tuned.status == 0, tuned.stderr
    assert load_config(tmp_path / "tuned.yaml").categories


def test_on_a_phone_the_list_and_the_report_take_turns(tab, queue):
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.goto(queue)
    expect(tab.locator("iframe")).to_be_hidden()
    tab.locator(".row.clear").click()
    expect(open_report(tab, "clear.jpg").locator("h1")).to_be_visible()
    tab.get_by_role("button", name="Queue").click()
    expect(tab.locator(".row.clear")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_long_queue_draws_only_the_rows_in_sight(tab, tmp_path):
    report = report_of(Path("a.jpg"))
    names = [f"{number:04}.jpg" for number in range(3000)]
    write_overview(tmp_path, ((Path(name), report.model_copy(update={"file": name})) for name in names))
    tab.goto((tmp_path / "index.html").as_uri())
    tab.locator("#list").evaluate("list => list.scrollTop = list.scrollHeight")
    expect(tab.get_by_text("2999.jpg")).to_be_in_viewport()
    assert tab.locator(".row").count() < 40
