import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from forgeguard.geometry import Box

boxes = st.builds(Box, st.integers(-20, 60), st.integers(-20, 60), st.integers(1, 50), st.integers(1, 50))


def painted(box):
    canvas = np.zeros((140, 140), bool)
    canvas[box.moved(20, 20).slices] = True
    return canvas


@settings(derandomize=True, deadline=None)
@given(boxes, boxes)
def test_iou_is_the_share_of_pixels_in_common(a, b):
    assert a.iou(b) == (painted(a) & painted(b)).sum() / (painted(a) | painted(b)).sum()


@settings(derandomize=True, deadline=None)
@given(boxes)
def test_clipping_keeps_exactly_the_part_on_the_page(box):
    assert box.clipped(40, 30).area == box.shared_area(Box(0, 0, 40, 30))
