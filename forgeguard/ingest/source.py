"""A page as its file stores it: what ingest hands to everything else."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np

from forgeguard.geometry import Array


@dataclass(frozen=True, eq=False)
class SourceFile:
    """Facts about the whole file, shared by its pages."""

    path: Path
    sha256: str
    format: str  # by content: "PDF", "JPEG", "PNG", ...
    data: bytes = field(repr=False)
    password: str | None = field(default=None, repr=False)
    # producer, creator, created, modified, software, make, model
    metadata: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class LastJpeg:
    """The JPEG save that the pixels were decoded from, as seen in the pixels' own orientation."""

    table: Array  # 8x8 luminance quantisation steps
    grid: tuple[int, int] = (0, 0)  # x and y of a block's corner, modulo 8


@dataclass(frozen=True, eq=False)
class SourcePage:
    file: SourceFile
    number: int  # from 1
    width: int  # of the frame that a viewer shows, and that reports use
    height: int
    pixels: Array  # the forensic copy: uint8 RGB (rows, columns, 3), turned as a viewer shows it, never resampled
    to_frame: Array  # 3x3 affine from the pixels' edges to the frame
    # image: a picture's own pixels, alone or as a PDF page's one scan. The rest are PDF pages that had to be rendered:
    # drawn (text and paths), layered (a scan in strips or masks), mixed (drawn, with a large picture in it).
    made_of: Literal["image", "drawn", "layered", "mixed"] = "image"
    jpeg: LastJpeg | None = None
    dpi: float | None = None  # of the pixels, where the file says

    def turned(self, quarter_turns: int) -> SourcePage:
        """The same page with its pixels turned anticlockwise, still mapping to the same frame."""
        page = self
        for _ in range(quarter_turns % 4):
            columns = page.pixels.shape[1]
            undo = np.array([[0, -1, columns], [1, 0, 0], [0, 0, 1]])
            jpeg = page.jpeg and LastJpeg(page.jpeg.table.T, (page.jpeg.grid[1], (columns - page.jpeg.grid[0]) % 8))
            page = replace(page, pixels=np.rot90(page.pixels), to_frame=page.to_frame @ undo, jpeg=jpeg)
        return replace(page, pixels=np.ascontiguousarray(page.pixels))
