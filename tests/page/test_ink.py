import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from forgeguard.page.ink import _components


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 999), st.integers(1, 40), st.integers(1, 40), st.floats(0, 1))
def test_components_are_measured_as_opencv_measures_them(seed, rows, columns, share):
    mask = (np.random.default_rng(seed).random((rows, columns)) < share).astype(np.uint8)
    bridged = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8))
    assert np.array_equal(_components(mask), cv2.connectedComponentsWithStats(bridged)[2][1:])
