"""The genuine pages that words are cut from."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.errors import NotExamined, Unreadable, UsageError
from forgeguard.geometry import Box
from forgeguard.page.word_crops import WORD_MARGIN, is_word_sized
from forgeguard.synth.capture import print_and_capture, render
from forgeguard.synth.capture.optics import DEVICES
from forgeguard.synth.capture.printers import HELD_OUT_PRINTERS, PRINTERS
from forgeguard.synth.chance import Rng, pick
from forgeguard.synth.documents import LANGUAGES, Document, make_document
from forgeguard.synth.documents.canvas import Canvas
from forgeguard.synth.documents.look import A5, random_look
from forgeguard.synth.documents.wording import Wording
from forgeguard.synth.edits import Sheet
from forgeguard.synth.originals import UserPage
from forgeguard.train.sources import user_sheet

HANDWRITTEN = "handwritten"
SCRIPTS = (*LANGUAGES, HANDWRITTEN)  # printed in a language, or English by hand
_DRAWN_LARGER = 1.4
_WORDS_IN_A_WRITTEN_LINE = 6


@dataclass(frozen=True)
class Source:
    sheet: Sheet
    document: str  # the same for all that must stay on one side of a split
    typeset: Sheet | None = None  # the page before it was printed, to retype words in its own font

    @property
    def can_show_edits(self) -> bool:
        """Nothing tells an edit on a render, and any grey gives one away on a 1-bit scan."""
        levels = int(np.count_nonzero(cv2.calcHist([self.sheet.rgb], [1], None, [256], [0, 256])))
        return not self.sheet.digital and levels > 2 and len(word_boxes(self.sheet)) > 1


@dataclass(frozen=True)
class Supply:
    """Generated flatbed scans, in each of `scripts` by turns, and then the user's pages.

    Supplies that differ only in their script have the same printers and scanners, page for page.
    """

    generated: int
    seed: int
    scripts: tuple[str, ...] = SCRIPTS
    kind: str | None = None
    dpi: int = 150
    held_out: bool = False
    one_scanner: bool = False
    own: tuple[UserPage, ...] = ()

    def __len__(self) -> int:
        return self.generated + len(self.own)

    def __iter__(self) -> Iterator[Source]:
        yield from map(self._generated, range(self.generated))
        for page in self.own:
            try:
                yield Source(user_sheet(page, np.random.default_rng(self.seed)), page.sha256)
            except (Unreadable, NotExamined) as error:
                raise UsageError(f"--from: page {page.number} of {page.path} cannot be read: {error}") from None

    def _generated(self, number: int) -> Source:
        writer, machines = (np.random.default_rng([self.seed, number, stream]) for stream in (0, 1))
        script, drawn_at = self.scripts[number % len(self.scripts)], self.dpi * _DRAWN_LARGER
        document = (
            _written_note(writer, self.held_out, drawn_at)
            if script == HANDWRITTEN
            else make_document(writer, self.kind, script, self.held_out, drawn_at)
        )
        scanners = [device for device in DEVICES if (device.kind, device.held_out) == ("flatbed", self.held_out)]
        printer = pick(machines, HELD_OUT_PRINTERS if self.held_out else PRINTERS)
        scanner = scanners[0] if self.one_scanner else pick(machines, scanners)
        scan = print_and_capture(machines, document, printer, scanner, self.dpi)
        typeset = render(document, self.dpi)
        return Source(Sheet.of(scan.file.pixels), f"{self.seed}-{number}", Sheet.of(typeset.file.pixels))


def word_boxes(sheet: Sheet) -> list[Box]:
    boxes = (word.box.padded(WORD_MARGIN) for line in sheet.lines for word in line.words if is_word_sized(word.box))
    return [box for box in boxes if sheet.holds(box)]


def _written_note(rng: Rng, held_out: bool, dpi: float) -> Document:
    canvas = Canvas(rng, random_look(rng, "en", A5, held_out), dpi)
    words = Wording(rng, "en").sentences("clinical", 12, 12).split()
    baselines = np.arange(canvas.y + 20, canvas.bottom, 2.6 * canvas.look.size)
    for start, baseline in zip(range(0, len(words), _WORDS_IN_A_WRITTEN_LINE), baselines, strict=False):
        canvas.handwrite(
            "  ".join(words[start : start + _WORDS_IN_A_WRITTEN_LINE]), canvas.left, baseline, canvas.width
        )
    return Document("note", "en", dpi, np.array(canvas.image), canvas.by_hand, canvas.fields)
