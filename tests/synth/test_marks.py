import numpy as np
import pytest

from forgeguard.synth.marks import lay, signature, stamp, watermark


@pytest.mark.parametrize("seed", range(20))
def test_marks_have_the_size_asked_for_and_no_empty_margin(seed):
    rng = np.random.default_rng(seed)
    marks = stamp(rng, 130), signature(rng, 130), watermark(rng, 300, 200)
    assert marks[0].shape[1] == marks[1].shape[1] == 130
    assert marks[2].shape[0] <= 200 and marks[2].shape[1] <= 300
    for mark in marks:
        alpha = mark[..., 3]
        assert mark.dtype == np.uint8
        assert all(edge.any() for edge in (alpha[:2], alpha[-2:], alpha[:, :2], alpha[:, -2:]))


@pytest.mark.parametrize(("x", "y"), [(10, 10), (-40, -20), (70, 80)])
def test_ink_only_darkens_also_where_it_overhangs_the_page(x, y):
    rng = np.random.default_rng(0)
    page = rng.integers(0, 256, (100, 100, 3), np.uint8)
    before = page.copy()
    lay(page, stamp(rng, 90), x, y)
    assert (page <= before).all() and (page < before).any()
