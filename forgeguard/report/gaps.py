"""The gaps in a line of text, measured for the reader."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from forgeguard.geometry import Array, Box
from forgeguard.page.ink import find_ink
from forgeguard.page.layout import find_layout


def gaps_around(grey: Array, box: Box) -> tuple[list[Box], float | None]:
    """The gaps on the row of `box`, and the usual width of such a gap in the other lines.

    They are gaps between words; or between letters, where the box holds one word only.
    """
    layout = find_layout(find_ink(grey))
    row = Box(0, box.y, grey.shape[1], box.h)
    words = [word for word in layout.words if word.box.overlap(row) > 0.5]
    boxed = [word for word in words if word.box.overlap(box) > 0.5]
    others = [line for line in layout.lines if line.box.overlap(row) <= 0.5]
    if len(boxed) == 1:
        parts, runs = list(boxed[0].glyphs), [list(word.glyphs) for line in others for word in line.words]
    else:
        parts, runs = [word.box for word in words], [[word.box for word in line.words] for line in others]
    usual = [gap.w for run in runs for gap in _between(run, row)]
    return _between(parts, row), median(usual) if usual else None


def _between(parts: Iterable[Box], row: Box) -> list[Box]:
    pairs = pairwise(sorted(parts, key=lambda part: part.x))
    return [Box(a.right, row.y, b.x - a.right, row.h) for a, b in pairs if b.x > a.right]
