import numpy as np

from forgeguard.page.layout import layout
from tests.support.pages import page_of
from tests.support.print_shop import LINES, box_of, printed, scanned


def test_lines_and_words_are_found_from_ink_alone_even_in_a_shadow():
    shadow = np.linspace(0.45, 1, 896)[None, :, None]
    found = page_of((scanned(printed()) * shadow).astype(np.uint8)).view(layout)
    assert len(found.lines) == len(LINES)
    assert abs(len(found.words) - len(" ".join(LINES).split())) <= 6
    assert max(word.box.iou(box_of("Patient")) for word in found.words) > 0.7


def test_a_blank_page_has_no_lines():
    assert not page_of(scanned(printed([]))).view(layout).lines
