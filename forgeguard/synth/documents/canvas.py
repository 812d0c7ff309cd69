"""A sheet to draw on, in points, that remembers its fields and what was added by hand after printing."""

import re
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from forgeguard.geometry import Array, Box
from forgeguard.synth.chance import Rng, blotches
from forgeguard.synth.documents.look import Look
from forgeguard.synth.documents.wording import FieldType, Text, Value, garble, plain
from forgeguard.synth.fonts import Family, load_font, script_of
from forgeguard.synth.marks import Colour, turned

_NATIVE_RUN = re.compile(r"([\u0900-\u097f\uac00-\ud7a3]+(?: [\u0900-\u097f\uac00-\ud7a3]+)*)")
_MEASURING_SIZE = 64


@dataclass(frozen=True)
class Field:
    text: str
    type: FieldType
    box: Box


@dataclass(frozen=True, eq=False)
class HandMark:
    rgba: Array
    x: int
    y: int


@dataclass(frozen=True)
class Type:
    """How a piece of text is set."""

    family: Family
    size: float
    colour: Colour
    face: str = "regular"  # or bold, italic


class Canvas:
    def __init__(self, rng: Rng, look: Look, dpi: float, garbling: float = 0) -> None:
        self.rng, self.look, self.scale, self._garbling = rng, look, dpi / 72, garbling
        self.image = Image.new("RGB", (self.px(look.paper[0]), self.px(look.paper[1])), "white")
        self.draw = ImageDraw.Draw(self.image)
        self.fields: list[Field] = []
        self.by_hand: list[HandMark] = []
        self.left, self.right = look.margin, look.paper[0] - look.margin
        self.y, self.bottom = look.margin * 0.8 + 6, look.paper[1] - look.margin * 0.8
        self.body = Type(look.body, look.size, look.ink)
        self.bold = Type(look.body, look.size, look.ink, "bold")

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def measure(self, text: Text, style: Type) -> float:
        runs = self._runs(plain(text), style)
        return sum(load_font(face, _MEASURING_SIZE).getlength(run) for run, face in runs) * style.size / _MEASURING_SIZE

    def text(self, text: Text, x: float, baseline: float, style: Type, align: float = 0, fit: float = 0) -> None:
        """`align` is 0 to start at x, 0.5 to centre on it and 1 to end at it. Text wider than `fit` is set smaller."""
        words = garble(self.rng, plain(text), self._garbling) if self._garbling else plain(text)
        size = style.size * (min(fit / self.measure(words, style), 1) if fit and words else 1)
        runs = [(run, load_font(face, round(size * self.scale, 1))) for run, face in self._runs(words, style)]
        lengths = [font.getlength(run) for run, font in runs]
        pen, row, boxes = x * self.scale - align * sum(lengths), self.px(baseline), []
        for (run, font), length in zip(runs, lengths, strict=True):
            self.draw.text((pen, row), run, style.colour, font, anchor="ls")
            if isinstance(text, Value):
                boxes.append(Box.from_edges(*font.getbbox(run, anchor="ls")).moved(round(pen), row))
            pen += length
        if isinstance(text, Value):
            self.fields.append(Field(words, text.type, Box.around(boxes)))

    def line(self, text: Text, style: Type, align: float = 0) -> None:
        """One line across the page at the cursor, which moves down."""
        self.text(text, self.left + align * self.width, self.y + style.size, style, align, self.width)
        self.y += style.size * self.look.leading

    def rectangle(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        x, y = self.px(left), self.px(top)
        self.image.paste(colour, (x, y, x + max(self.px(right - left), 1), y + max(self.px(bottom - top), 1)))

    def rule(self, left: float, top: float, right: float, bottom: float, colour: Colour | None = None) -> None:
        """A level or upright line."""
        weight = self.look.rule_width
        self.rectangle(left, top, right + weight, bottom + weight, colour or self.look.ink)

    def frame(self, left: float, top: float, right: float, bottom: float, colour: Colour | None = None) -> None:
        for x, y in ((left, top), (right, bottom)):
            self.rule(x, top, x, bottom, colour)
            self.rule(left, y, right, y, colour)

    def add_by_hand(self, rgba: Array, x: float, y: float) -> Box:
        """Centre a stamp, signature or handwriting on a point, once the page has been printed."""
        rows, columns = rgba.shape[:2]
        self.by_hand.append(HandMark(rgba, self.px(x) - columns // 2, self.px(y) - rows // 2))
        return Box(self.by_hand[-1].x, self.by_hand[-1].y, columns, rows)

    def handwrite(self, text: Text, x: float, baseline: float, fit: float) -> None:
        """Write with the pen, each letter bent its own way. Text in another script is printed."""
        words = plain(text)
        if script_of(words) != "latin":
            self.text(text, x, baseline, self.body, fit=fit)
            return
        size = self.look.size * 1.45
        size *= min(fit / self.measure(words, Type(self.look.hand, size, self.look.pen)), 1)
        em = max(self.px(size), 4)
        font = load_font(self.look.hand.regular, em)
        image = Image.new("L", (int(font.getlength(words)) + em, 2 * em))
        ImageDraw.Draw(image).text((em / 2, em * 1.3), words, 255, font, anchor="ls")
        rows, columns = np.indices((image.height, image.width), np.float32)
        across, down, pressure = (blotches(self.rng, rows.shape, em * grain) for grain in (0.45, 0.6, 0.2))
        ink = cv2.remap(np.asarray(image), columns + across * (em / 26), rows + down * (em / 24), cv2.INTER_LINEAR)
        ink = turned((ink * np.clip(0.88 + 0.12 * pressure, 0.4, 1)).astype(np.uint8), self.rng.normal(0.4, 0.8))
        ink = ink[Box(*cv2.boundingRect(ink)).slices]
        rgba = np.dstack([np.full((*ink.shape, 3), self.look.pen, np.uint8), ink])
        box = self.add_by_hand(rgba, x + ink.shape[1] / self.scale / 2, baseline - size * 0.25)
        if isinstance(text, Value):
            self.fields.append(Field(words, text.type, box))

    def _runs(self, text: str, style: Type) -> list[tuple[str, Path]]:
        # Some Devanagari fonts have no Latin letters, so each script is set in its own family, as word processors do.
        families = (style.family, self.look.native)
        parts = enumerate(_NATIVE_RUN.split(text))
        return [(run, getattr(families[index % 2], style.face)) for index, run in parts if run]
