import numpy as np
import pytest

from forgeguard.geometry import Box
from forgeguard.page.upright import upright_page
from tests.support.pages import page_of
from tests.support.scans import sheet


@pytest.mark.parametrize("language", ["en", "hi", "ko"])
@pytest.mark.parametrize("turns", range(4))
def test_a_turned_page_is_examined_upright_and_boxed_as_it_is_shown(language, turns):
    upright = sheet(language=language).rgb
    shown = page_of(np.ascontiguousarray(np.rot90(upright, turns)))
    page = upright_page(shown.source, shown.config)
    assert np.array_equal(page.rgb, upright)
    box = Box(100, 200, 60, 30)
    assert np.array_equal(shown.rgb[page.in_frame(box).slices], np.rot90(upright[box.slices], turns))
