"""Words for the field judge: untouched, overwritten or redrawn, each beside other words that were sent with it."""

from collections.abc import Iterator
from dataclasses import replace

from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.page.field_grain import FIELD_MARGIN, WORD_MARGIN, beside, grain_of, is_wordlike, mean_grain
from forgeguard.results import Category
from forgeguard.synth.chance import pick
from forgeguard.synth.edits import Materials
from forgeguard.train.crops import CropSource, forged, toned_alike
from forgeguard.train.redrawn import RedrawnTile

_UNTOUCHED, _COMPARED = 3, 6  # words of each tile's surroundings
_SENDINGS = 2

Field = tuple[Box, Category | None]


def field_examples(source: CropSource, rng: Generator) -> Iterator[tuple[Array, Category | None]]:
    """From one of the source's tiles: the judge's features, and what was done."""
    tile = pick(rng, source.redrawn)
    rgb, fields, others = _edited(tile, rng)
    for _ in range(_SENDINGS):
        channel = source.channel(rng, tile.sheet)
        sent = channel.apply(rgb).pixels
        if (usual := mean_grain(sent, [word.scaled(channel.scale) for word in others])) is None:
            return
        for box, category in fields:
            if (own := grain_of(sent, box.scaled(channel.scale))) is not None:
                yield beside(own, usual), category


def _edited(tile: RedrawnTile, rng: Generator) -> tuple[Array, list[Field], list[Box]]:
    original, redrawn = toned_alike(rng, tile.sheet.rgb, tile.in_place(), tile.sheet.box, tile.sheet.box)
    materials = Materials(regenerate=lambda _, box: redrawn[box.slices])
    rgb, edits = forged(rng, replace(tile.with_its_fields(), rgb=original), [Category.T9] * 5, materials)
    lines = tuple(line for line in tile.sheet.lines if not line.box.shared_area(tile.area.padded(WORD_MARGIN)))
    rgb, typed = forged(rng, replace(tile.sheet, rgb=rgb, lines=lines), [Category.T2] * 3, Materials())
    words = [word.box for line in lines for word in line.words if is_wordlike(word.box)]
    words = [word for word in words if not any(word.shared_area(edit.boxes[0]) for edit in typed)]
    words = [words[index].padded(WORD_MARGIN) for index in rng.permutation(len(words))[: _UNTOUCHED + _COMPARED]]
    fields: list[Field] = [(edit.boxes[0].padded(FIELD_MARGIN), edit.category) for edit in edits + typed]
    return rgb, fields + [(word, None) for word in words[:_UNTOUCHED]], words[_UNTOUCHED:]
