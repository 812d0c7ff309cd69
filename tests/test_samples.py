import runpy
from pathlib import Path

import pytest

import forgeguard
from forgeguard.geometry import Box

SAMPLES = Path(__file__).parent.parent / "sample_docs"
EDITS = {
    "fee": ("T1", Box(2054, 1595, 49, 39)),
    "total": ("T1", Box(2049, 1928, 50, 39)),
    "policy": ("T2", Box(511, 864, 254, 45)),
    "stamp": ("T3", Box(1050, 2650, 400, 153)),
}


@pytest.fixture(scope="module")
def claim():
    return forgeguard.scan(SAMPLES / "claim.pdf")


@pytest.mark.parametrize("edit", ["fee", "total"])
def test_the_sample_claims_edit_is_found(claim, edit):
    category, box = EDITS[edit]
    assert any(finding.category == category and finding.box.iou(box) >= 0.5 for finding in claim.findings)


def test_its_untouched_twin_is_clear():
    assert forgeguard.scan(SAMPLES / "claim-genuine.pdf").verdict == "clear"


def test_the_script_makes_two_small_files_that_differ(tmp_path):
    runpy.run_path(SAMPLES / "make_samples.py")["main"](tmp_path)
    forged, genuine = ((tmp_path / name).read_bytes() for name in ("claim.pdf", "claim-genuine.pdf"))
    assert forged != genuine
    assert max(len(forged), len(genuine)) < 700_000
