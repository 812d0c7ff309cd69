import cv2
import numpy as np
import pytest

from forgeguard.geometry import Box
from forgeguard.page import traces as tiling
from forgeguard.results import Category
from forgeguard.signals import generated_texture, localiser, page_seams, watermark_ghost
from forgeguard.synth.edits import Materials, forge
from tests.support.pages import page_of
from tests.support.print_shop import font, saved, written
from tests.support.scans import sheet

WINDOW = Box(0, 320, 1216, 896)


def genuine():
    return sheet(dpi=200).cropped(WINDOW)


def best(signal, rgb):
    return max(signal.measure(page_of(saved(rgb, 92))).regions, key=lambda region: region.score)


def forgeries(category, count=8):
    materials = Materials(lambda rng: sheet("phone", seed=1).cropped(WINDOW), held_out=True)
    return [forge(genuine(), Category(category), np.random.default_rng(seed), materials) for seed in range(count)]


@pytest.mark.parametrize(
    ("signal", "category"),
    [(localiser, "T2"), (localiser, "T3"), (localiser, "T4"), (page_seams, "T5"), (watermark_ghost, "T6")],
)
def test_edits_are_boxed_and_outscore_everything_on_the_untouched_page(signal, category):
    usual = best(signal, genuine().rgb).score
    found = [(best(signal, forgery.rgb), forgery.boxes[0]) for forgery in forgeries(category)]
    # Of eight random edits, careful ones among them, on a page from a device that training never saw.
    assert sum(region.score > usual and region.box.iou(box) > 0.4 for region, box in found) >= 3


def test_several_edits_do_not_hide_each_other():
    rgb = genuine().rgb.copy()
    words = [word.box.padded(3) for line in genuine().lines for word in line.words if word.box.w > 70][::7][:4]
    for box in words:
        rgb[box.slices] = 255
        rgb = written(rgb, "9480", box.x + 2, box.y - 2, font("tiro", box.h), (0, 0, 0))
    regions = localiser.measure(page_of(rgb)).above(8)
    assert all(any(region.box.overlap(box) > 0.5 for region in regions) for box in words)


def test_a_scan_does_not_look_generated():
    assert best(generated_texture, genuine().rgb).score < 5


def test_tiles_give_the_answer_that_the_whole_page_gives(monkeypatch):
    monkeypatch.setattr(tiling, "checked_chances_in", tiling.chances_in)  # a second look ends at its tile's edge
    rgb = cv2.copyMakeBorder(genuine().rgb, 0, 5, 0, 3, cv2.BORDER_REPLICATE)
    whole = tiling.traces(page_of(rgb)).chances
    monkeypatch.setattr(tiling, "_TILE_WIDTH", 640)
    monkeypatch.setattr(tiling, "_TILE_HEIGHT", 512)
    tiled = tiling.traces(page_of(rgb)).chances
    assert tiled.shape == whole.shape
    assert np.abs(tiled - whole).mean() < 0.002
