import numpy as np
import pytest

from forgeguard.results import Category
from forgeguard.synth.augment import AUGMENTATIONS, augment, choose_augmentations
from tests.support.blots import blot_page, find_blot


@pytest.mark.parametrize("names", [[name] for name in AUGMENTATIONS] + [["rotation", "crop", "scale"]], ids=str)
def test_an_augmentation_changes_the_page_and_the_box_follows(names):
    page, box = blot_page()
    copies = [augment(np.random.default_rng(seed), page, names, keep=box) for seed in range(4)]
    assert not all(np.array_equal(copy.pixels, page) for copy in copies)
    assert all(box.transformed(copy.matrix).iou(find_blot(copy.pixels)) > 0.9 for copy in copies)


@pytest.mark.parametrize(
    ("category", "excluded"),
    [(Category.T2, {"jpeg"}), (Category.T3, {"jpeg"}), (Category.T8, {"noise"}), (Category.T1, set()), (None, set())],
)
def test_only_the_papers_exclusions_are_left_out(category, excluded):
    rng = np.random.default_rng(0)
    choices = [choose_augmentations(rng, category) for _ in range(100)]
    assert {len(names) for names in choices} == {1, 2, 3}
    assert set(AUGMENTATIONS).difference(*choices) == excluded
