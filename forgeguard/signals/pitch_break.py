"""Fixed-pitch type that leaves its grid part-way along a line, on a page whose other lines keep to theirs.

Typed spaces are whole cells, so only a cut and a shift moves glyphs by part of one. Shrinking and compression leave
that as it is. The score is roughly log-odds.
"""

from dataclasses import dataclass

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import Line, Word, layout
from forgeguard.page.origin import CAPTURED, Origin
from forgeguard.page.spacing import stretch_in
from forgeguard.signals import Region, Regions

APPLIES_TO = CAPTURED | {Origin.BILEVEL}  # software sets columns wherever it likes

_SIDE = 8  # glyphs compared on each side of a gap, at the most
_LEAST_SIDE = 2
_WIDEST_GAP = 3  # glyph heights; columns further apart are often placed freely
_LEAST_COHERENCE = 0.75
_FINEST_JUMP = 0.02  # of the pitch; no print is truer than this
_FEWEST_GAPS, _FEWEST_ROWS = 8, 4
_SEEN = "The rest of this line has been moved off the grid that the page's fixed-pitch type sits on."


@dataclass(frozen=True)
class _Gap:
    words: Box  # around the one before it and the one after
    jump: float  # of the grid across it, in pitches
    doubt: float  # the jump's standard error


def measure(page: Page) -> Regions:
    rows = _rows(page.view(layout).lines)
    if not (pitch := _pitch(rows)):
        return Regions()
    by_row = [gaps for row in rows if (gaps := _gaps(row, pitch))]
    if sum(map(len, by_row)) < _FEWEST_GAPS or len(by_row) < _FEWEST_ROWS:
        return Regions()
    # Most gaps are untouched, so their median says how far this page's errors exceed the standard ones.
    excess = max(float(np.median([gap.jump / gap.doubt for gaps in by_row for gap in gaps])) / 0.67, 0.6)

    def deviations(gap: _Gap) -> float:
        return gap.jump / max(excess * gap.doubt, _FINEST_JUMP)

    worst, second, third, *_ = sorted((max(gaps, key=deviations) for gaps in by_row), key=deviations, reverse=True)
    # A printer that places words freely breaks the grid on other lines too.
    usual = 1.5 + (deviations(second) + deviations(third)) / 2
    score = float(np.clip(4 * np.log2(max(deviations(worst), 1e-3) / usual) + 3.5, 0, 12))
    return Regions([Region(worst.words, score, _SEEN, details={"stretch_factor": stretch_in(page, worst.words)})])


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


def _gaps(row: list[Word], pitch: float) -> list[_Gap]:
    """The word gaps with a clear grid on both sides."""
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
            jump = abs(np.angle(right.mean() / left.mean()))
            gaps.append(_Gap(Box.around((before.box, after.box)), jump / (2 * np.pi), doubt / (2 * np.pi)))
    return gaps
