"""The labelled word crops that every word model learns from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import cycle

import numpy as np

from forgeguard.errors import UsageError
from forgeguard.geometry import Array, Box
from forgeguard.page.word_crops import COLUMNS, ROWS, WordCrop, cut
from forgeguard.signals._word_inputs import READERS
from forgeguard.synth.chance import Rng, pick
from forgeguard.synth.channels import Table, random_channel
from forgeguard.synth.edits import Sheet
from forgeguard.train.words.edits import NORMAL, Editor
from forgeguard.train.words.pages import Source, word_boxes

_JPEG_UNIT = 16  # a block of colour


@dataclass(frozen=True)
class WordSet:
    pixels: Array  # (count, rows, columns, 3)
    boxes: Array  # (count, 4)
    edits: Array  # what was done to each word
    documents: Array

    @classmethod
    def of(cls, examples: Iterable[tuple[WordCrop, str, str]]) -> "WordSet":
        rows = [(crop.pixels, astuple(crop.box), edit, document) for crop, edit, document in examples]
        if not rows:
            raise UsageError("There is no grey or colour scan or photo with words to train on.")
        return cls(*map(np.array, zip(*rows, strict=True)))

    @classmethod
    def joined(cls, sets: Sequence["WordSet"]) -> "WordSet":
        return cls(*map(np.concatenate, zip(*(one.columns.values() for one in sets), strict=True)))

    def __len__(self) -> int:
        return len(self.edits)

    def __getitem__(self, chosen: Array | slice) -> "WordSet":
        return WordSet(*(column[chosen] for column in self.columns.values()))

    @property
    def forged(self) -> Array:
        return (self.edits != NORMAL).astype(int)

    @property
    def columns(self) -> dict[str, Array]:
        return dict(vars(self))

    def crops(self) -> Iterator[WordCrop]:
        return (WordCrop(pixels, Box(*box)) for pixels, box in zip(self.pixels, self.boxes.tolist(), strict=True))

    def read(self, reader: str) -> Array:
        return np.array([READERS[reader](crop) for crop in self.crops()])


@dataclass(frozen=True)
class Forger:
    """How a set's words are chosen and edited."""

    edits: tuple[str, ...]  # taken by turns
    per_page: int
    paired: bool = False  # each word as it was, and then as edited
    careful: bool = False
    channels: tuple[str, ...] = ("lossless",)  # after the edit; forged and genuine words share them
    tables: tuple[Table, ...] | None = None

    def cut_words(self, sources: Iterable[Source], rng: Rng) -> WordSet:
        return WordSet.of(
            (self._edited(editor, edit), edit, editor.source.document)
            for editor, turn in zip(self._editors(sources, rng), cycle(self.edits))
            for edit in ((NORMAL, turn) if self.paired else (turn,))
        )

    def _editors(self, sources: Iterable[Source], rng: Rng) -> Iterator[Editor]:
        stranger: Sheet | None = None
        for source in sources:
            if source.can_show_edits:
                for word in some_words(source, self.per_page, rng):
                    yield Editor(source, stranger or source.sheet, word, rng, self.careful)
                stranger = source.sheet

    def _edited(self, editor: Editor, edit: str) -> WordCrop:
        """Only the word's neighbourhood is edited and saved, on the page's own JPEG grid."""
        near = editor.word.padded(COLUMNS, ROWS)
        window = Box.from_edges(near.x - near.x % _JPEG_UNIT, near.y - near.y % _JPEG_UNIT, near.right, near.bottom)
        rgb, box = cut(editor.source.sheet.rgb, window), editor.word.moved(-window.x, -window.y)
        editor.apply(edit, rgb, box)
        sent = random_channel(editor.rng, pick(editor.rng, self.channels), self.tables).apply(rgb)
        return WordCrop.around(sent.pixels, box.transformed(sent.matrix))


def some_words(source: Source, count: int, rng: Rng) -> list[Box]:
    """Wide ones are likelier, since narrow ones are often a fragment of a word."""
    boxes = word_boxes(source.sheet)
    widths = np.array([min(box.w, COLUMNS // 2) for box in boxes])
    return [boxes[n] for n in rng.choice(len(boxes), min(count, len(boxes)), replace=False, p=widths / widths.sum())]
