"""The scan that a PDF page wraps, as stored. Rendering would resample it and destroy its JPEG grid."""

import io
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image
from pymupdf import mupdf

from forgeguard.config import Limits
from forgeguard.geometry import Array, Box
from forgeguard.ingest.pdf_paint import Paint, Picture
from forgeguard.ingest.raster import Raster, check_size, last_jpeg, rgb_of

# What may lie on or beside a scan, as a footer, a logo or an edit does, before the page counts as a layout.
_MOST_GLYPHS = 300
_MOST_GLYPHS_BESIDE_A_SMALL_SCAN = 80
_MOST_PATHS = 40
_MOST_COVERED = 0.25  # of the scan's area
_SMALL_SCAN = 0.5  # of the page's area
_LOGO = 0.08


def stored_scan(paints: Sequence[Paint], frame: Box, limits: Limits) -> Raster | None:
    """The page's one scan, whole or in strips. None where the page is anything more, and has to be rendered."""
    solid = [paint for paint in paints if paint.picture and paint.picture.solid]
    if not solid:
        return None
    strips = _strips(max(reversed(solid), key=lambda paint: paint.box.area), solid)
    visible = Box.around(strip.box for strip in strips)
    pictures = [strip.picture for strip in strips if strip.picture]
    if not _stands_alone(set(strips), visible, paints, frame) or not all(map(_is_opaque, pictures)):
        return None
    check_size(pictures[0].width, sum(picture.height for picture in pictures), limits)
    raster = _stacked([_decoded(picture) for picture in pictures])
    rows, columns = raster.pixels.shape[:2]
    # The margin keeps a scan whole where rounding alone would trim it.
    seen = visible.padded(1).transformed(np.linalg.inv(raster.to_frame)).clipped(columns, rows)
    return raster.cropped(seen).as_shown() if seen.area else None


def _strips(largest: Paint, solid: Sequence[Paint]) -> list[Paint]:
    """The pictures that continue the largest one above and below, top first."""
    assert largest.picture
    first, to_pixels = largest.picture, np.linalg.pinv(largest.picture.to_frame)
    rows = []
    for paint in solid:
        assert paint.picture
        (a, b, x), (c, d, y) = (to_pixels @ paint.picture.to_frame)[:2]
        height = paint.picture.height
        drift = np.abs([(a - 1) * first.width, b * height, c * first.width, (d - 1) * height, x]).max()
        if paint.picture.width == first.width and drift < 1.5:
            rows.append((y, height, paint))
    rows.sort(key=lambda row: row[0])
    joined = all(abs(top + height - below[0]) < 1.5 for (top, height, _), below in zip(rows, rows[1:], strict=False))
    return [paint for _, _, paint in rows] if rows and joined else [largest]


def _stands_alone(strips: set[Paint], visible: Box, paints: Sequence[Paint], frame: Box) -> bool:
    first = next(place for place, paint in enumerate(paints) if paint in strips)
    is_stencil = any(strip.picture and strip.picture.image.imagemask() for strip in strips)
    # Beneath the scan lie the page's background and, from some scanners, the OCR text.
    beneath = [
        p for p in paints[:first] if p.kind != "fill" and (is_stencil or p.box.shared_area(visible) < 0.9 * p.box.area)
    ]
    others = beneath + [paint for paint in paints[first:] if paint not in strips]
    share = visible.area / frame.area
    most_glyphs = _MOST_GLYPHS if share >= _SMALL_SCAN else _MOST_GLYPHS_BESIDE_A_SMALL_SCAN if share >= _LOGO else 0
    return (
        sum(paint.glyphs for paint in others) <= most_glyphs
        and sum(paint.kind == "fill" for paint in paints[:first]) <= _MOST_PATHS
        and sum(paint.kind in ("fill", "stroke") for paint in others) <= _MOST_PATHS
        and sum(paint.box.area for paint in others if paint.kind in ("fill", "picture")) <= _MOST_COVERED * visible.area
    )


def _is_opaque(picture: Picture) -> bool:
    mask = picture.image.mask()
    return not mask.m_internal or samples(mask.fz_get_unscaled_pixmap_from_image()).min() == 255


def _stacked(strips: Sequence[Raster]) -> Raster:
    top = strips[0]
    if len(strips) == 1:
        return top
    one_grid = all(strip.pixels.shape[0] % 8 == 0 for strip in strips[:-1]) and all(
        top.jpeg and strip.jpeg and np.array_equal(strip.jpeg.table, top.jpeg.table) for strip in strips
    )
    return Raster(np.vstack([strip.pixels for strip in strips]), top.to_frame, top.jpeg if one_grid else None)


def _decoded(picture: Picture) -> Raster:
    image = picture.image
    if (
        image.fz_compressed_image_type() == mupdf.FZ_IMAGE_JPEG
        and _is_plain(image.colorspace())
        and not image.use_decode()
    ):
        # Through Pillow, so that a JPEG gives the same pixels inside a PDF as outside.
        stream = mupdf.FzBuffer(mupdf.ll_fz_keep_buffer(mupdf.ll_fz_compressed_image_buffer(image.m_internal).buffer))
        try:
            with Image.open(io.BytesIO(stream.fz_buffer_extract_copy()), formats=["JPEG"]) as jpeg:
                if jpeg.size == (picture.width, picture.height):
                    return Raster(rgb_of(jpeg), picture.to_frame, last_jpeg(jpeg))
        except Image.UnidentifiedImageError:
            pass  # sheet-fed scanners may leave the height out of the header, which only MuPDF can supply
    pixmap = image.fz_get_unscaled_pixmap_from_image()
    if image.imagemask():
        return Raster(cv2.cvtColor(255 - samples(pixmap), cv2.COLOR_GRAY2RGB), picture.to_frame)
    if not _is_plain(pixmap.colorspace()):
        rgb, no_space = mupdf.fz_device_rgb(), mupdf.FzColorspace()
        pixmap = pixmap.fz_convert_pixmap(rgb, no_space, mupdf.FzDefaultColorspaces(None), mupdf.FzColorParams(), 1)
    values = samples(pixmap)
    if pixmap.alpha():  # premultiplied, and shown on white
        values = values[..., :-1] + (255 - values[..., -1:])
    return Raster(values if values.shape[2] == 3 else cv2.cvtColor(values, cv2.COLOR_GRAY2RGB), picture.to_frame)


def _is_plain(space: mupdf.FzColorspace) -> bool:
    return bool(space.m_internal and (space.fz_colorspace_is_gray() or space.fz_colorspace_is_rgb()))


def samples(pixmap: mupdf.FzPixmap) -> Array:
    """A copy, shaped (rows, columns, channels)."""
    flat = np.frombuffer(pixmap.fz_pixmap_samples_memoryview(), np.uint8)
    return flat.reshape(pixmap.h(), pixmap.w(), pixmap.n()).copy()
