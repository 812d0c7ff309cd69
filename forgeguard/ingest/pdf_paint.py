"""What a PDF page paints, in order and in frame pixels, found without decoding any picture."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pymupdf
from pymupdf import mupdf

from forgeguard.geometry import Array, Box


@dataclass(frozen=True, eq=False)
class Picture:
    image: mupdf.FzImage
    width: int
    height: int
    to_frame: Array  # 3x3 affine from its pixels' edges
    solid: bool  # painted at full strength, and not as a pattern or a soft mask


@dataclass(frozen=True, eq=False)
class Paint:
    kind: Literal["text", "fill", "stroke", "picture"]
    box: Box  # the part that clipping and the page's edge leave
    glyphs: int = 0
    picture: Picture | None = None


def paints(page: pymupdf.Page, zoom: pymupdf.Matrix, frame: Box) -> tuple[list[Paint], int]:
    """The visible paints, annotations included, and the number of instructions that MuPDF could not carry out."""
    recorder, cookie = Recorder(frame), mupdf.FzCookie()
    mupdf.fz_run_page(page.this, recorder, mupdf.FzMatrix(*zoom), cookie)
    mupdf.fz_close_device(recorder)
    return recorder.paints, cookie.errors()


class Recorder(mupdf.FzDevice2):
    """MuPDF calls these methods with its own argument lists; those that play no part are gathered in `_`."""

    def __init__(self, frame: Box) -> None:
        super().__init__()
        self.paints: list[Paint] = []
        self._clips = [frame]
        self._indirect = 0  # depth inside patterns and soft masks
        for name in vars(Recorder):
            if not name.startswith("_"):
                getattr(self, f"use_virtual_{name}")()

    def fill_path(self, _context: object, path: object, _rule: int, matrix: object, *_: object) -> None:
        self._add("fill", mupdf.ll_fz_bound_path(path, None, matrix))

    def stroke_path(self, _context: object, path: object, stroke: object, matrix: object, *_: object) -> None:
        self._add("stroke", mupdf.ll_fz_bound_path(path, stroke, matrix))

    def fill_shade(self, _context: object, shade: object, matrix: object, *_: object) -> None:
        self._add("fill", mupdf.ll_fz_bound_shade(shade, matrix))

    def fill_text(
        self,
        _context: object,
        text: mupdf.fz_text,
        matrix: object,
        _space: object,
        _ink: object,
        alpha: float,
        *_: object,
    ) -> None:
        glyphs, span = 0, text.head
        while span:
            glyphs, span = glyphs + span.len, span.next
        if alpha:  # some OCR layers are transparent and not of the invisible kind
            self._add("text", mupdf.ll_fz_bound_text(text, None, matrix), glyphs)

    def stroke_text(self, context: object, text: mupdf.fz_text, _stroke: object, matrix: object, *_: object) -> None:
        self.fill_text(context, text, matrix, None, None, 1.0)

    def fill_image(self, _context: object, image: object, matrix: mupdf.fz_matrix, alpha: float, *_: object) -> None:
        kept = mupdf.FzImage(mupdf.ll_fz_keep_image(image))
        unit = np.array([[matrix.a, matrix.c, matrix.e], [matrix.b, matrix.d, matrix.f], [0, 0, 1]])
        to_frame = unit @ np.diag([1 / kept.w(), 1 / kept.h(), 1])
        picture = Picture(kept, kept.w(), kept.h(), to_frame, solid=alpha == 1 and not self._indirect)
        self._add("picture", mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, matrix), picture=picture)

    def fill_image_mask(
        self,
        context: object,
        image: object,
        matrix: mupdf.fz_matrix,
        _space: object,
        _ink: object,
        alpha: float,
        *_: object,
    ) -> None:
        self.fill_image(context, image, matrix, alpha)

    def clip_path(self, _context: object, path: object, _rule: int, matrix: object, *_: object) -> None:
        self._clips.append(self._visible(mupdf.ll_fz_bound_path(path, None, matrix)))

    def clip_text(self, *_: object) -> None:
        self._clips.append(self._clips[-1])

    clip_stroke_text = clip_stroke_path = clip_image_mask = clip_text

    def pop_clip(self, *_: object) -> None:
        if len(self._clips) > 1:
            self._clips.pop()

    def begin_mask(self, *_: object) -> None:
        self.clip_text()
        self._indirect += 1

    def begin_tile(self, *_: object) -> int:
        self.paints.append(Paint("fill", self._clips[-1]))
        self._indirect += 1
        return 0

    def end_mask(self, *_: object) -> None:
        self._indirect -= 1

    end_tile = end_mask

    def _add(
        self,
        kind: Literal["text", "fill", "stroke", "picture"],
        bounds: mupdf.fz_rect,
        glyphs: int = 0,
        picture: Picture | None = None,
    ) -> None:
        if (box := self._visible(bounds)).area:
            self.paints.append(Paint(kind, box, glyphs, picture))

    def _visible(self, bounds: mupdf.fz_rect) -> Box:
        clip = self._clips[-1]
        return Box.from_edges(
            max(clip.x, bounds.x0), max(clip.y, bounds.y0), min(clip.right, bounds.x1), min(clip.bottom, bounds.y1)
        )
