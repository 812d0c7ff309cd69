from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

from forgeguard.errors import UsageError  # noqa: E402
from forgeguard.geometry import Box  # noqa: E402
from forgeguard.page.word_crops import COLUMNS, ROWS, WordCrop  # noqa: E402
from forgeguard.train.words.word_set import Forger  # noqa: E402
from tests.support.words import sources  # noqa: E402


def test_a_crop_holds_its_word_on_the_jpeg_grid_even_at_the_pages_edge():
    rng = np.random.default_rng(0)
    down, across = np.indices((200, 250), np.uint8)
    page = np.dstack([down, across, down])
    for x, y in [(0, 0), (210, 180), *rng.integers(0, 180, (30, 2)).tolist()]:
        box = Box(x, y, 40, 20)
        crop = WordCrop.around(page, box)
        assert crop.pixels.shape == (ROWS, COLUMNS, 3)
        assert np.array_equal(crop.word, page[box.slices])
        assert (x - crop.box.x) % 8 == (y - crop.box.y) % 8 == 0


@pytest.mark.parametrize("edit", ["copy", "splice", "insert", "inpaint", "noise", "blur", "insert+blur"])
def test_an_edit_changes_its_word_and_leaves_the_words_size_and_surroundings(edit):
    words = Forger((edit,), per_page=3, paired=True).cut_words(sources(), np.random.default_rng(0))
    crops = list(words.crops())
    assert words.forged.tolist() == [0, 1] * 12
    for before, after in zip(crops[::2], crops[1::2], strict=True):
        changed = (before.pixels != after.pixels).any(axis=2)
        assert before.box == after.box
        assert 0 < changed.sum() == changed[before.box.padded(6).slices].sum()


def test_pages_without_their_typesetting_are_retyped_carefully_and_survive_a_messenger():
    real = [replace(source, typeset=None) for source in sources()]
    forger = Forger(("normal", "insert"), per_page=10, careful=True, channels=("messenger",))
    first, again = (forger.cut_words(real, np.random.default_rng(1)) for _ in range(2))
    assert len(first) == 40 and len(set(first.documents)) == 4
    assert np.array_equal(first.pixels, again.pixels)
    assert all(crop.word.std() > 5 for crop in first.crops())


def test_renders_and_1_bit_scans_give_no_words():
    source = sources()[0]
    render = replace(source, sheet=replace(source.sheet, digital=True))
    fax = replace(source, sheet=replace(source.sheet, rgb=(source.sheet.rgb > 128).astype(np.uint8) * 255))
    with pytest.raises(UsageError, match="no grey or colour scan"):
        Forger(("copy",), per_page=3).cut_words([render, fax], np.random.default_rng(0))
