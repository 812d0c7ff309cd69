from collections import Counter

import cv2
import numpy as np
import pytest

from forgeguard.geometry import Box
from forgeguard.ingest.document import open_document
from forgeguard.results import Category
from forgeguard.synth import autoencoder
from forgeguard.synth.dataset import Order, Recipe, fill_order, plan_orders, prepare_folder


def test_categories_get_equal_shares_and_a_files_number_tells_nothing():
    orders = plan_orders(Recipe(40, (Category.T1, Category.T4, Category.T8), genuine_share=0.25))
    assert Counter(order.category for order in orders) == {None: 10, "T1": 10, "T4": 10, "T8": 10}
    assert sorted(order.index for order in orders) == list(range(40))
    assert len({order.index // 10 for order in orders if order.category is None}) > 1


@pytest.mark.parametrize("category", list(Category))
def test_each_category_is_made_and_its_copies_share_a_document(tmp_path, monkeypatch, category):
    monkeypatch.setattr(autoencoder, "regenerate", lambda rgb, box, cache_folder: cv2.blur(rgb[box.slices], (3, 3)))
    recipe = Recipe(1, (category,), seed=2, augmented_copies=1)
    prepare_folder(tmp_path, recipe)
    labels = fill_order(recipe, tmp_path, Order(0, category))
    assert set(labels) == {path.name for path in (tmp_path / "files").iterdir()}
    first, copy = labels.values()
    assert first["category"] == copy["category"] == category
    assert first["document"] == copy["document"]
    assert len(first["boxes"]) == len(copy["boxes"]) == {"T1": 2, "T8": 0}.get(category, 1)


@pytest.mark.parametrize("index", range(4))
def test_a_labels_box_lies_on_the_edit_in_the_delivered_file(tmp_path, monkeypatch, index):
    green = np.array([0, 255, 0], np.uint8)
    monkeypatch.setattr(autoencoder, "regenerate", lambda rgb, box, cache_folder: np.tile(green, (box.h, box.w, 1)))
    recipe = Recipe(4, (Category.T9,), augmented_copies=1)
    prepare_folder(tmp_path, recipe)
    for name, label in fill_order(recipe, tmp_path, Order(index, Category.T9)).items():
        with open_document(tmp_path / "files" / name) as document:
            pixels = document.page(1).pixels.astype(int)
        edit = Box(*cv2.boundingRect((pixels[..., 1] - pixels[..., 0] > 110).astype(np.uint8)))
        x, y, w, h = np.multiply(label["boxes"][0], pixels.shape[1::-1] * 2)
        assert edit.iou(Box.from_edges(x, y, x + w, y + h)) > 0.6
