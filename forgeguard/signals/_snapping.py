"""The network's boxes are a few pixels loose. These pull them to the ink and the words that they cover."""

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import layout

_MARGIN = 2


def snapped_to_glyphs(page: Page, box: Box) -> Box:
    lines = [line for line in page.view(layout).lines if line.box.shared_area(box)]
    inside = [g for line in lines for word in line.words for g in word.glyphs if g.shared_area(box) > 0.5 * g.area]
    snapped = Box.around(inside).padded(_MARGIN) if inside else box
    return snapped if snapped.iou(box) > 0.45 else box


def as_whole_words(page: Page, box: Box) -> Box:
    """With the margin that an inpainter's mask leaves."""
    words = [word.box for word in page.view(layout).words if word.box.shared_area(box) > 0.3 * word.box.area]
    return Box.around(words).padded(_MARGIN + 0.12 * words[0].h) if words else box


def with_words_beside(page: Page, box: Box) -> Box:
    """From the word before the gaps in the box to the word after them."""
    row = [word.box for word in page.view(layout).words if word.box.y < box.centre[1] < word.box.bottom]
    reach = box.padded(0.5 * box.h, 0)
    touched = [word for word in row if word.shared_area(box) > 0.2 * min(word.area, box.area)]
    if len(touched) < 2:
        touched = [word for word in row if word.shared_area(reach)]
    return Box.around(touched).padded(_MARGIN) if len(touched) >= 2 else box
