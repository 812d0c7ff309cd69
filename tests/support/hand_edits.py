"""One plain edit of each kind on the print shop's bill. Each gives the page before, the page after and the place."""

from dataclasses import replace
from functools import cache

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from tests.support.print_shop import (
    LEADING,
    LINES,
    PAPER,
    TOP,
    box_of,
    font,
    paper_page,
    printed,
    saved,
    scanned,
    written,
)

BLANK = Box(576, 128, 192, 128)
BAND = Box(0, 320, 896, 192)
AMOUNT = box_of("12,500.00")


@cache
def genuine():
    return paper_page(scanned(printed()))


def pasted(before, other, box):
    after = before.rgb.copy()
    after[box.slices] = other[box.slices]
    return before, paper_page(after), box


def retyped(old, new, face=None, dy=0, noise=3.0, before=None):
    box, row = box_of(old), next(row for row, line in enumerate(LINES) if old in line)
    patch = scanned(written(printed([]), new, box.x, TOP + row * LEADING + dy, face), noise, seed=1)
    return *pasted(before or genuine(), patch, box.padded(4, 12))[:2], box


@cache
def copied_amount():
    return pasted(genuine(), np.roll(genuine().rgb, (-160, 160), axis=(0, 1)), AMOUNT.padded(8).moved(160, -160))


@cache
def heavy_amount():
    return retyped("12,500.00", "92,500.00", font("hebo"), noise=0)


def retyped_after_jpeg():
    return retyped("12,500.00", "92,500.00", before=paper_page(saved(genuine().rgb, 70)))


@cache
def overprinted():
    return pasted(genuine(), scanned(written(printed(), "WMX8M8", AMOUNT.x, AMOUNT.y - 3, font("hebo"))), AMOUNT)


def hatched():
    return pasted(genuine(), np.where(np.arange(896)[:, None] % 5 < 2, np.uint8(60), genuine().rgb), AMOUNT)


@cache
def stamped():
    return pasted(genuine(), written(scanned(printed(), 7), "PAID", 600, 160, font("hebo", 60), (220, 0, 30)), BLANK)


def lit_from_the_other_side():
    ramp = np.linspace(0.8, 1, 896)[:, None]
    before, other = (scanned(printed() * light, 1) for light in (ramp, np.roll(ramp[::-1], 448)))
    return pasted(paper_page(before), other, Box(640, 128, 96, 96))


@cache
def painted_out():
    return pasted(genuine(), np.full_like(genuine().rgb, PAPER), BLANK)


def cloned_over():
    return pasted(genuine(), np.tile(genuine().rgb[:32, :32], (26, 28, 1)), BLANK)


def band_off_the_grid():
    before = saved(genuine().rgb, 60)
    return pasted(paper_page(before), np.roll(before, (3, 4), axis=(0, 1)), BAND)


@cache
def band_of_other_paper():
    return pasted(genuine(), scanned(printed(face=font("hebo", 22), paper=(226, 218, 196))), BAND)


@cache
def watermark_wiped():
    stripes = 8 * (np.sin(np.add.outer(np.arange(832), np.arange(896)) * 2 * np.pi / 32) + 1)
    bare = printed(LINES[:3])
    return pasted(paper_page(scanned(bare - stripes[..., None])), scanned(bare, 0), Box(256, 384, 256, 256))


def shifted(before, box, by):
    """The rest of the line, from the box on, moved to the right."""
    rest = Box.from_edges(box.x - 1, box.y - 10, 896, box.bottom + 10)
    rgb = before.rgb.copy()
    rgb[rest.slices] = np.roll(rgb[rest.slices], by, axis=1)
    return paper_page(rgb)


def word_gap_widened():
    return (
        genuine(),
        shifted(genuine(), box_of("ward each"), 22),
        Box.around([box_of("ward"), box_of("ward").moved(-50, 0)]),
    )


@cache
def letter_gap_widened():
    return genuine(), shifted(genuine(), box_of("e ward each"), 4), box_of("the ward").padded(-10, 0)


def word_raised():
    return retyped("health", "health", dy=-5)


def impossible_date():
    return retyped("14/03/2024", "31/02/2024")


def noiseless():
    return paper_page(scanned(printed(), 1.3)), paper_page(scanned(printed(), 0)), None


def tiled_by_a_generator():
    return genuine(), paper_page(scanned(printed() + 8 * np.sin(np.arange(896) * 2 * np.pi / 64)[:, None])), None


def without_dot_screen():
    screen = 6 * np.sin(np.add.outer(np.arange(832), np.arange(896)) * 2 * np.pi / 7)
    return paper_page(scanned(printed() + screen[..., None])), genuine(), None


def evenly_spaced():
    return genuine(), paper_page(scanned(printed(["  ".join(["HUH"] * 6)] * 9))), None


def metadata_stripped():
    def as_pdf(metadata):
        source = genuine().source
        return Page(replace(source, file=replace(source.file, format="PDF", metadata=metadata)), genuine().config)

    return as_pdf({"creator": "ScanSnap Manager", "created": "2024", "modified": "2025"}), as_pdf({}), None
