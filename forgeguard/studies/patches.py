"""The adaptation study's target domain: a few forged pages, and patches of their edits and of their genuine text."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace

import numpy as np

from forgeguard.evaluate.labels import Fractions, Label
from forgeguard.evaluate.matching import as_fractions
from forgeguard.geometry import Array, Box
from forgeguard.page.word_crops import WORD_MARGIN, WordCrop
from forgeguard.results import Category
from forgeguard.studies.forged_pages import Edits
from forgeguard.synth.chance import Rng
from forgeguard.synth.channels import decode
from forgeguard.synth.edits import Materials, Sheet, forge
from forgeguard.synth.edits.sheet import pick_span
from forgeguard.train.words.edits import NORMAL
from forgeguard.train.words.pages import Source
from forgeguard.train.words.word_set import WordSet

GENUINE_PER_EDIT = 10
_EDITS = (Category.T1, Category.T2, Category.T2) * 2


def forged_by_another_hand(source: Source, rng: Rng) -> tuple[Array, Edits]:
    """`synth`'s own edits, held-out techniques included: digits and words copied, or typed over in another font."""
    sheet = source.sheet
    edits: Edits = []
    for category in _EDITS:
        if forgery := forge(sheet, category, rng, Materials(held_out=True)):
            edited = forgery.boxes[0]
            edits.append((category, [edited]))
            untouched = tuple(line for line in sheet.lines if not line.box.shared_area(edited))
            sheet = replace(sheet, rgb=forgery.rgb, lines=untouched)
    return sheet.rgb, edits


def target_patches(labels: Sequence[Label], rng: Rng) -> dict[str, Array]:
    """A `WordSet`'s columns, and each patch's place: the number of its file, and its box as fractions of the page."""
    examples, places = [], []
    for number, label in enumerate(labels):
        sheet = Sheet.of(decode(label.path.read_bytes()))
        for box, edit in _spans(sheet, label, rng):
            examples.append((WordCrop.around(sheet.rgb, box), edit, label.document))
            places.append((number, *as_fractions([box], sheet.box.w, sheet.box.h)[0]))
    return WordSet.of(examples).columns | {"places": np.array(places)}


def _spans(sheet: Sheet, label: Label, rng: Rng) -> Iterator[tuple[Box, str]]:
    """Genuine spans are chosen as the forger chose, so that their shape says nothing."""
    edited = [_in_pixels(truth.box, sheet.box) for truth in label.truths]
    yield from zip(edited, (truth.category.value for truth in label.truths), strict=True)
    wanted = GENUINE_PER_EDIT * len(edited)
    spans = dict.fromkeys(chosen[1] for _ in range(3 * wanted) if (chosen := pick_span(sheet, rng)))
    clear = [span for span in spans if not any(span.padded(32).shared_area(box) for box in edited)]
    yield from ((span.padded(WORD_MARGIN), NORMAL) for span in clear[:wanted])


def _in_pixels(box: Fractions, page: Box) -> Box:
    return Box(*np.round(np.multiply(box, astuple(page)[2:] * 2)).astype(int).tolist())
