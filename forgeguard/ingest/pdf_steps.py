"""A PDF page's painting steps, numbered as in PyMuPDF's text trace: listed, or replayed with some left out."""

from collections.abc import Callable, Container
from typing import Literal, NamedTuple

import pymupdf
from pymupdf import _mupdf, mupdf

from forgeguard.geometry import Array, Box
from forgeguard.ingest.pdf_paint import Recorder
from forgeguard.ingest.pdf_scan import samples

CONTENT = "content"
FORM_FIELD = "Widget"

_PAINTING = "fill_path stroke_path fill_text stroke_text ignore_text fill_shade fill_image fill_image_mask"
_CLIPPING = "clip_path clip_stroke_path clip_text clip_stroke_text clip_image_mask pop_clip"
_PASSED_ON = f"{_PAINTING} {_CLIPPING} begin_group end_group begin_mask end_mask end_tile".split()


class Step(NamedTuple):
    # unseen: invisible, clipped away, or part of a pattern or a soft mask.
    kind: Literal["text", "fill", "stroke", "picture", "unseen"]
    box: Box  # in the frame
    layer: str  # CONTENT, FORM_FIELD or an annotation's type
    opaque: bool = False  # a picture that nothing shows through
    pen: float = 0.0  # a stroke's width in pixels


def list_steps(page: pymupdf.Page, scale: float, frame: Box) -> list[Step]:
    lister = _Lister(frame)
    arguments = lister, mupdf.fz_scale(scale, scale), mupdf.FzCookie()
    mupdf.fz_run_page_contents(page.this, *arguments)
    annotation = mupdf.pdf_first_annot(mupdf.pdf_page_from_fz_page(page.this))
    while annotation.m_internal:
        lister.layer = mupdf.pdf_string_from_annot_type(mupdf.pdf_annot_type(annotation))
        mupdf.pdf_run_annot(annotation, *arguments)
        annotation = mupdf.pdf_next_annot(annotation)
    lister.layer = FORM_FIELD
    mupdf.fz_run_page_widgets(page.this, *arguments)
    mupdf.fz_close_device(lister)
    return lister.steps


def replay(page: pymupdf.Page, scale: float, window: Box, steps: Container[int]) -> Array:
    """The window, in pixels at this scale, as RGB on white with only these steps painted."""
    # Not pymupdf.Pixmap, whose empty list of separations makes MuPDF draw by way of CMYK.
    edges = mupdf.FzIrect(window.x, window.y, window.right, window.bottom)
    pixmap = mupdf.fz_new_pixmap_with_bbox(mupdf.fz_device_rgb(), edges, mupdf.FzSeparations(), 0)
    mupdf.fz_clear_pixmap_with_value(pixmap, 255)
    canvas = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
    selector = _Selector(canvas, steps)
    mupdf.fz_run_page(page.this, selector, mupdf.fz_scale(scale, scale), mupdf.FzCookie())
    mupdf.fz_close_device(selector)
    mupdf.fz_close_device(canvas)
    return samples(pixmap)


class _Lister(Recorder):
    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        self.steps: list[Step] = []
        self.layer = CONTENT
        self.use_virtual_ignore_text()

    def ignore_text(self, *_: object) -> None:
        self._number(lambda: None)

    def fill_path(self, *arguments: object) -> None:
        self._number(super().fill_path, *arguments)

    def fill_shade(self, *arguments: object) -> None:
        self._number(super().fill_shade, *arguments)

    def fill_text(self, *arguments: object) -> None:
        self._number(super().fill_text, *arguments)

    def fill_image(self, *arguments: object) -> None:
        self._number(super().fill_image, *arguments)

    def stroke_path(
        self, context: object, path: object, pen: mupdf.fz_stroke_state, matrix: object, *_: object
    ) -> None:
        width = pen.linewidth * mupdf.ll_fz_matrix_expansion(matrix)
        self._number(super().stroke_path, context, path, pen, matrix, pen=width)

    def _number(self, record: Callable[..., None], *arguments: object, pen: float = 0.0) -> None:
        self.paints.clear()
        record(*arguments)
        if not self.paints or self._indirect:
            self.steps.append(Step("unseen", Box(0, 0, 0, 0), self.layer))
            return
        paint = self.paints[0]
        image = paint.picture.image if paint.picture and paint.picture.solid else None
        opaque = image is not None and not (image.imagemask() or image.use_colorkey() or image.mask().m_internal)
        self.steps.append(Step(paint.kind, paint.box, self.layer, opaque, pen))


class _Selector(mupdf.FzDevice2):
    """Passes every call on to the canvas, except the painting steps that were not asked for."""

    def __init__(self, canvas: mupdf.FzDevice, steps: Container[int]) -> None:
        super().__init__()
        self.canvas, self.steps = canvas.m_internal, steps
        self.step, self.masks = -1, 0
        for name in (*_PASSED_ON, "begin_tile"):
            getattr(self, f"use_virtual_{name}")()

    def begin_tile(self, _context: object, *arguments: object) -> int:
        mupdf.ll_fz_begin_tile(self.canvas, *arguments[:5])  # without its id: a cached tile would skip steps
        return 0


def _passing_on(name: str) -> Callable[..., None]:
    # The bare C functions: the Python wrapper of one of them refuses the colour pointer that it was handed.
    draw = getattr(_mupdf, "ll_fz_end_mask_tr" if name == "end_mask" else f"ll_fz_{name}")
    paints, masks = name in _PAINTING.split(), {"begin_mask": 1, "end_mask": -1}.get(name, 0)

    def call(selector: _Selector, _context: object, *arguments: object) -> None:
        selector.step += paints
        selector.masks += masks
        if not paints or selector.masks or selector.step in selector.steps:
            draw(selector.canvas, *arguments)

    return call


for _name in _PASSED_ON:
    setattr(_Selector, _name, _passing_on(_name))
