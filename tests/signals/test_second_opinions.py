"""The paper's three networks, and the texture judge."""

import numpy as np
import pytest

from forgeguard.geometry import Box
from forgeguard.page.network_input import Trace
from forgeguard.page.places import Place, places
from forgeguard.results import Category
from forgeguard.signals import generated_crops, generated_texture, inpainted_fields, pasted_marks
from forgeguard.synth.edits import Materials, forge
from tests.support.pages import page_of
from tests.support.scans import sheet


def genuine():
    return sheet(dpi=200).cropped(Box(0, 320, 1216, 896))


def opinion(signal, rgb, box, trace, monkeypatch):
    page = page_of(rgb)
    view = page.view
    monkeypatch.setattr(page, "view", lambda make: [Place(box, trace, 9)] if make is places else view(make))
    (region,) = signal.measure(page).regions
    assert region.box == box
    return region.score


def test_mobilenet_tells_a_pasted_mark_from_the_paper_under_it(monkeypatch):
    edits = [forge(genuine(), Category.T3, np.random.default_rng(seed), Materials()) for seed in range(6)]
    scores = [
        [opinion(pasted_marks, rgb, edit.boxes[0], Trace.TEXT, monkeypatch) for rgb in (genuine().rgb, edit.rgb)]
        for edit in edits
    ]
    assert np.median(np.diff(scores)) > 2


def test_efficientnet_passes_most_printed_words(monkeypatch):
    words = [word.box for line in genuine().lines for word in line.words if word.box.w > 70][::5]
    assert np.median([opinion(inpainted_fields, genuine().rgb, box, Trace.GENERATED, monkeypatch) for box in words]) < 7


def test_resnet_is_asked_only_about_a_page_whose_texture_is_in_doubt(monkeypatch):
    page = page_of(genuine().rgb)
    assert generated_texture.measure(page).regions[0].score < 1
    assert not generated_crops.measure(page).regions
    monkeypatch.setattr(generated_crops, "_WORTH_ASKING", -np.inf)
    assert 0 < generated_crops.measure(page).regions[0].score < 6


@pytest.mark.parametrize("signal", [pasted_marks, inpainted_fields, generated_crops, generated_texture])
@pytest.mark.parametrize("shape", [(1, 1), (3, 400), (90, 70)])
def test_a_tiny_random_page_is_coped_with(signal, shape):
    page = page_of(np.random.default_rng(0).integers(0, 256, (*shape, 3), dtype=np.uint8))
    assert np.isfinite(signal.measure(page).scores).all()
