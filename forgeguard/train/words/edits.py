"""The papers' operations on a word. Each stays in the word's own box, so neither size nor place gives it away."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page.word_crops import WORD_MARGIN, cut
from forgeguard.synth.chance import Rng, pick
from forgeguard.synth.edits import Sheet
from forgeguard.synth.edits.brushes import blend, cover, ink_alpha, paper_colour, paste
from forgeguard.synth.edits.lettering import typed, write
from forgeguard.train.words.pages import Source, word_boxes

NORMAL = "normal"


@dataclass(frozen=True)
class Editor:
    """Each operation changes `rgb`, which is the page or a piece of it, inside `box`."""

    source: Source
    stranger: Sheet  # another document, to splice from
    word: Box  # on the page
    rng: Rng
    careful: bool  # every technique of `synth`; otherwise the papers' plain paste, flat fill and crisp type

    def apply(self, name: str, rgb: Array, box: Box) -> None:
        """`name` is an operation, or two joined by "+", which take half of the word each."""
        operations = {
            NORMAL: lambda rgb, box: None,
            "copy": self.copy,
            "insert": self.insert,
            "splice": self.splice,
            "inpaint": self.inpaint,
            "noise": self.noise,
            "blur": self.blur,
        }
        parts = self.rng.permutation(name.split("+"))
        edges = np.linspace(box.x, box.right, len(parts) + 1)
        for part, left, right in zip(parts, edges, edges[1:], strict=False):
            operations[part](rgb, Box.from_edges(left, box.y, right, box.bottom))

    def copy(self, rgb: Array, box: Box) -> Box:
        """Returns where on the page the pixels came from."""
        return self._paste(rgb, box, self.source.sheet)

    def splice(self, rgb: Array, box: Box) -> None:
        self._paste(rgb, box, self.stranger)

    def insert(self, rgb: Array, box: Box) -> None:
        """Cover the word and type another: in the page's own font and script, where those are known."""
        sample, typeset = rgb[box.slices].copy(), self.source.typeset
        if typeset and (candidates := word_boxes(typeset)):
            coverage = ink_alpha(cut(typeset.rgb, self._alike(box, candidates)))
        else:
            ink = box.padded(-WORD_MARGIN)
            letters = typed(self.rng, ink.h, ink.w, False, sample, self.source.sheet.fonts)
            coverage = np.pad(cv2.resize(letters, (ink.w, ink.h), interpolation=cv2.INTER_AREA), WORD_MARGIN)
        if self.careful:
            cover(rgb, box, self.rng, held_out=False)
            write(rgb, box, coverage, sample, self.rng)
        else:
            blend(rgb, box, paper_colour(sample))
            blend(rgb, box, np.zeros(3), coverage)

    def inpaint(self, rgb: Array, box: Box) -> None:
        """Wipe out a few letters. With the whole word gone, a model would only learn that blank means forged."""
        width = round(box.w * self.rng.uniform(0.2, 0.4))
        cover(rgb, Box(box.x + (box.w - width) // 2, box.y, width, box.h), self.rng, held_out=False)

    def noise(self, rgb: Array, box: Box) -> None:
        blend(rgb, box, rgb[box.slices] + self.rng.normal(0, self.rng.uniform(10, 20), (box.h, box.w, 3)))

    def blur(self, rgb: Array, box: Box) -> None:
        rgb[box.slices] = cv2.GaussianBlur(rgb[box.slices], (0, 0), self.rng.uniform(1.2, 2))

    def _paste(self, rgb: Array, box: Box, donor: Sheet) -> Box:
        origin = self._alike(box, [other for other in word_boxes(donor) if other != self.word])
        if self.careful:
            paste(rgb, box, cut(donor.rgb, origin), self.rng, held_out=False)
        else:
            rgb[box.slices] = cut(donor.rgb, origin)
        return origin

    def _alike(self, box: Box, words: list[Box]) -> Box:
        """A box of this size, centred on one of the two words that fit it best."""
        word = pick(self.rng, sorted(words, key=lambda other: abs(other.w - box.w) + 3 * abs(other.h - box.h))[:2])
        return Box(word.x + (word.w - box.w) // 2, word.y + (word.h - box.h) // 2, box.w, box.h)
