"""Fixed-pitch type that leaves its grid part-way along a line, on a page whose other lines keep to theirs.

Typed spaces are whole cells, so only a cut and a shift moves glyphs by part of one. The score is roughly log-odds.
"""

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import Line, Word, layout
from forgeguard.page.origin import CAPTURED, Origin
from forgeguard.page.spacing import stretch_in
from forgeguard.signals import Region, Regions

APPLIES_TO = CAPTURED | {Origin.BILEVEL}  # software sets columns wherever it likes

_SIDE = 8  # glyphs compared on each side of a gap, at the most
_LEAST_SIDE = 3
_WIDEST_GAP = 3  # glyph heights; columns further apart are often placed freely
_LEAST_COHERENCE = 0.8
_SEEN = "The rest of this line has been moved off the grid that the page's fixed-pitch type sits on."


def measure(page: Page) -> Regions:
    rows = _rows(page.view(layout).lines)
    if not (pitch := _pitch(rows)):
        return Regions()
    gaps = [_gaps(row, pitch) for row in rows]
    worst = sorted((max(row, key=lambda gap: gap[0]) for row in gaps if row), key=lambda gap: -gap[0])
    if sum(map(len, gaps)) < 10 or len(worst) < 5:
        return Regions()
    # A printer that places words freely breaks the grid on other lines too.
    usual = 0.03 + (worst[1][0] + worst[2][0]) / 2
    jump, box = worst[0]
    score = float(np.clip(4 * np.log2(max(jump, 1e-3) / usual) + 2, 0, 12))
    return Regions([Region(box, score, _SEEN, details={"stretch_factor": stretch_in(page, box)})])


def _rows(lines: tuple[Line, ...]) -> list[list[Word]]:
    """Lines rejoined across gaps that a shift may have opened."""
    rows: list[list[Word]] = []
    for line in sorted(lines, key=lambda line: line.box.x):
        first, height = line.words[0].box, line.glyph_height
        for row in rows:
            last = row[-1].box
            if 0 < first.x - last.right < _WIDEST_GAP * height and abs(first.centre[1] - last.centre[1]) < height / 3:
                row += line.words
                break
        else:
            rows.append(list(line.words))
    return rows


def _pitch(rows: list[list[Word]]) -> float | None:
    """The grid that the glyphs within words keep to, if there is one."""
    words = [np.array([glyph.centre[0] for glyph in word.glyphs]) for row in rows for word in row]
    if len(words := [word for word in words if len(word) > 3]) < 8:
        return None
    rough = np.median(np.concatenate([np.diff(word) for word in words]))
    spans = np.concatenate([word[step:] - word[:-step] for word in words for step in (1, 3, 6)])
    pitches = max(rough, 2) * np.linspace(0.9, 1.1, 101)
    fit = np.cos(2 * np.pi * spans[:4000] / pitches[:, None]).mean(axis=1)
    return float(pitches[fit.argmax()]) if fit.max() > 0.4 else None


def _gaps(row: list[Word], pitch: float) -> list[tuple[float, Box]]:
    """For each word gap with a clear grid on both sides: the jump in pitches, less its doubt, and the two words."""
    # Narrow glyphs are not centred in their cells, and wide marks are several glyphs.
    centres = [[g.centre[0] for g in word.glyphs if 0.5 * pitch < g.w < 1.1 * pitch] for word in row]
    phases = np.exp(2j * np.pi * np.concatenate(centres) / pitch)
    gaps = []
    for before, after, cut in zip(row, row[1:], np.cumsum(list(map(len, centres))), strict=False):
        if max(before.glyphs[-1].w, after.glyphs[0].w) > 1.5 * pitch:  # a symbol from another font has its own width
            continue
        if max(before.box.h, after.box.h) > 1.45 * min(before.box.h, after.box.h):  # handwriting, or larger type
            continue
        left, right = phases[max(cut - _SIDE, 0) : cut], phases[cut : cut + _SIDE]
        if min(len(left), len(right)) >= _LEAST_SIDE and min(abs(left.mean()), abs(right.mean())) > _LEAST_COHERENCE:
            doubt = sum((1.02 - abs(side.mean()) ** 2) / (len(side) - 1) for side in (left, right)) ** 0.5
            jump = max(abs(np.angle(right.mean() / left.mean())) - doubt, 0) / (2 * np.pi)
            gaps.append((float(jump), Box.around((before.box, after.box))))
    return gaps
