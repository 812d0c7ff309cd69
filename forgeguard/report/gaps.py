"""The gaps in a line of text, measured for the reader."""

from itertools import pairwise

from forgeguard.geometry import Array, Box
from forgeguard.page.ink import find_ink
from forgeguard.page.layout import find_layout


def gaps_in_line(grey: Array, box: Box) -> list[Box]:
    """Between the words on the row of `box`; or between letters, where the box holds one word only."""
    row = Box(0, box.y, grey.shape[1], box.h)
    words = [word for word in find_layout(find_ink(grey)).words if word.box.overlap(row) > 0.5]
    boxed = [word for word in words if word.box.overlap(box) > 0.5]
    parts = boxed[0].glyphs if len(boxed) == 1 else sorted((word.box for word in words), key=lambda part: part.x)
    return [Box(a.right, box.y, b.x - a.right, box.h) for a, b in pairwise(parts) if b.x > a.right]
