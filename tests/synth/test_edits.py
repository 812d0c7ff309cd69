import numpy as np
import pytest

from forgeguard.results import Category
from forgeguard.synth.edits import Materials, forge
from tests.support.scans import sheet

MATERIALS = Materials(lambda rng: sheet(seed=1), lambda rgb, box: 255 - rgb[box.slices], held_out=True)


@pytest.mark.parametrize("category", ["T1", "T2", "T3", "T4", "T5", "T7", "T9"])
@pytest.mark.parametrize("seed", range(6))
def test_an_edit_changes_its_box_and_leaves_the_other_rows_and_the_original_alone(category, seed):
    genuine = sheet()
    before = genuine.rgb.copy()
    forgery = forge(genuine, Category(category), np.random.default_rng(seed), MATERIALS)
    changed = (forgery.rgb != before).any(axis=2)
    box = forgery.boxes[0]
    assert genuine.holds(box)
    assert changed[box.slices].any()
    changed[box.padded(0, 8).slices[0]] = False
    assert not changed.any()
    assert np.array_equal(genuine.rgb, before)


def test_a_removed_watermark_spans_much_of_the_page():
    forgery = forge(sheet(), Category.T6, np.random.default_rng(0), MATERIALS)
    assert max(forgery.boxes[0].w, forgery.boxes[0].h) > 0.4 * sheet().page_width


def test_held_out_techniques_appear_only_when_asked_for():
    def methods(held_out):
        rng = np.random.default_rng(0)
        return {forge(sheet(), Category.T4, rng, Materials(held_out=held_out)).method for _ in range(200)}

    assert methods(True) - methods(False) == {"gradient", "median"}


def test_an_edit_that_lacks_its_materials_is_not_made():
    assert forge(sheet(), Category.T9, np.random.default_rng(0), Materials()) is None
