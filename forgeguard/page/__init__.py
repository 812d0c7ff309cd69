"""Views of a page, each computed once and only when asked: `page.view(layout)`, `page.view(origin)`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar, cast

import cv2

from forgeguard.config import Config
from forgeguard.geometry import Array, Box
from forgeguard.ingest.source import SourcePage

View = TypeVar("View")


class Page:
    """Views and signals all work in the coordinates of the forensic copy, `rgb`."""

    def __init__(self, source: SourcePage, config: Config) -> None:
        self.source = source
        self.config = config
        self.rgb = source.pixels
        self.height, self.width = source.pixels.shape[:2]
        self.notes: list[str] = []  # facts for the report that are not findings
        self._views: dict[object, object] = {}

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY)

    def view(self, compute: Callable[[Page], View]) -> View:
        if compute not in self._views:
            self._views[compute] = compute(self)
        return cast(View, self._views[compute])

    def in_frame(self, box: Box) -> Box:
        return box.transformed(self.source.to_frame).clipped(self.source.width, self.source.height)
