"""T7: words or letters cut out and set down again with other gaps."""

import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Box
from forgeguard.results import Category
from forgeguard.synth.chance import pick
from forgeguard.synth.edits.brushes import cover, is_blank
from forgeguard.synth.edits.sheet import Forgery, Materials, Sheet


def respace(sheet: Sheet, rng: Generator, materials: Materials) -> Forgery | None:
    if not (lines := [line for line in sheet.lines if len(line.words) >= 2]):
        return None
    line = max((pick(rng, lines) for _ in range(2)), key=lambda candidate: len(candidate.words))
    first = int(rng.integers(len(line.words) - 1))
    method = pick(rng, ("one-gap", "one-gap", "word-gaps", "letter-gaps"))
    if method == "letter-gaps":
        pieces = [*line.words[first].glyphs, *(word.box for word in line.words[first + 1 :])]
        changed, touched = len(line.words[first].glyphs) - 1, line.words[first : first + 1]
        steps = np.full(changed, rng.uniform(0.15, 0.5))
    else:
        pieces = [word.box for word in line.words[first:]]
        changed = 1 if method == "one-gap" else min(int(rng.integers(2, 5)), len(pieces) - 1)
        touched = line.words[first : first + changed + 1]
        steps = rng.uniform(0.4, 2.2 if changed == 1 else 1.3, changed)
    if not changed:
        return None
    shifts = np.cumsum(np.maximum(steps * line.glyph_height, 2)).astype(int).tolist()
    if method == "one-gap" and rng.random() < 0.15:
        method, shifts = "closed-gap", [-int((pieces[1].x - pieces[0].right) * rng.uniform(0.55, 0.85))]
    cuts = [(before.right + after.x) // 2 for before, after in zip(pieces[:changed], pieces[1:], strict=False)]
    strip = Box.from_edges(cuts[0], line.box.y - 2, line.box.right + 2, line.box.bottom + 2)
    room = Box(strip.right, strip.y, abs(shifts[-1]), strip.h)
    if not (sheet.holds(strip) and sheet.holds(room) and is_blank(sheet.rgb[room.slices])):
        return None
    rgb = sheet.rgb.copy()
    filling = cover(rgb, strip, rng, materials.held_out)
    for left, right, shift in zip(cuts, [*cuts[1:], strip.right], shifts, strict=True):
        piece = Box.from_edges(max(left, pieces[1].x - 1) if shift < 0 else left, strip.y, right, strip.bottom)
        rgb[piece.moved(shift, 0).slices] = sheet.rgb[piece.slices]
    box = Box.from_edges(touched[0].box.x, strip.y, touched[-1].box.right + shifts[-1], strip.bottom)
    return Forgery(rgb, Category.T7, (box,), f"{method}+{filling}")
