import numpy as np
import pytest
from PIL import Image

from forgeguard.evaluate.labels import read_labels
from forgeguard.synth.capture import make_page
from tests.support.cli import run


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def own_pages(tmp_path):
    folder = tmp_path / "दावे 2026"
    folder.mkdir()
    for seed in range(2):
        file = make_page(np.random.default_rng(seed), "flatbed", "en", dpi=100).file
        (folder / f"page {seed}{file.suffix}").write_bytes(file.data)
    return folder


def test_a_seed_gives_the_same_readable_set_with_any_number_of_workers(tmp_path):
    for jobs in (1, 2):
        ran = run("synth", tmp_path / str(jobs), "--count=3", "--categories=t2, T4", "--languages=hi", "--jobs", jobs)
        assert ran.status == 0
        assert "1 T2, 1 T4, 1 genuine" in ran.stdout
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert [label.tags["language"] for label in read_labels(tmp_path / "1")] == ["hi"] * 3


def test_the_users_pages_are_forged_but_never_changed_and_a_broken_one_is_named(tmp_path, own_pages):
    (own_pages / "torn.pdf").write_bytes(b"")
    before = contents(own_pages)
    ran = run("synth", tmp_path / "set", "--from", own_pages, "--count=4", "--categories=T5", "--jobs=1")
    assert ran.status == 3
    assert "torn.pdf" in ran.stderr
    labels = read_labels(tmp_path / "set")
    assert len(labels) == 4
    assert len({label.document for label in labels}) == 2
    assert contents(own_pages) == before


def test_a_page_with_nothing_to_edit_is_not_labelled_forged(tmp_path):
    Image.new("RGB", (300, 400), "white").save(tmp_path / "blank.png")
    ran = run("synth", tmp_path / "set", "--from", tmp_path / "blank.png", "--count=1", "--categories=T4")
    assert ran.status == 3
    assert "text or room" in ran.stderr
    assert not (tmp_path / "set" / "labels.json").exists()


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "labels.json").write_text("a week of work")
    before = contents(tmp_path)
    assert run("synth", tmp_path).status == 2
    assert contents(tmp_path) == before


def test_a_set_cannot_go_among_the_genuine_pages(own_pages):
    ran = run("synth", own_pages / "set", "--from", own_pages)
    assert ran.status == 2
    assert "inside --from" in ran.stderr


@pytest.mark.parametrize(
    "option", ["--categories=T10", "--languages=fr", "--from=nowhere", "--genuine=nan", "--jpeg-tables=nowhere"]
)
def test_a_wrong_option_is_refused_before_anything_is_written(tmp_path, option):
    assert run("synth", tmp_path / "set", option).status == 2
    assert not (tmp_path / "set").exists()
