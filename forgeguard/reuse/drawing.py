"""Boxes drawn into a picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from forgeguard.geometry import Array, Box

Colour = tuple[int, int, int]

_CHANGED = (220, 30, 30)
_PANEL_ROWS = 2000
_GUTTER = 24


def outline(rgb: Array, box: Box, colour: Colour, caption: str, below: bool = False) -> None:
    """In place, and just outside the box, so that its content stays visible."""
    rows, columns = rgb.shape[:2]
    size = max((rows * columns) ** 0.5 / 1800, 0.4)
    thickness = max(round(2 * size), 1)
    frame = box.padded(thickness + 1).clipped(columns - 1, rows - 1)
    cv2.rectangle(rgb, (frame.x, frame.y), (frame.right, frame.bottom), colour, thickness)
    (width, height), _ = cv2.getTextSize(caption, cv2.FONT_HERSHEY_SIMPLEX, size, 1)
    left = max(min(frame.x, columns - width - 4), 0)
    top = min(max(frame.bottom if below else frame.y - height - 6, 0), rows - height - 6)
    cv2.rectangle(rgb, (left, top), (left + width + 4, top + height + 6), colour, cv2.FILLED)
    cv2.putText(rgb, caption, (left + 2, top + height + 2), cv2.FONT_HERSHEY_SIMPLEX, size, (255,) * 3, 1, cv2.LINE_AA)


def side_by_side(panels: Sequence[tuple[Array, int, Sequence[Box]]]) -> Array:
    """Pages at one height, with their boxes numbered. A panel is a page, its frame's height, and boxes in the frame."""
    rows = min(max(len(rgb) for rgb, _, _ in panels), _PANEL_ROWS)
    drawn = []
    for rgb, frame_rows, boxes in panels:
        size = max(round(rgb.shape[1] * rows / len(rgb)), 1), rows
        panel = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA if rows < len(rgb) else cv2.INTER_CUBIC)
        for number, box in enumerate(boxes, 1):
            outline(panel, box.transformed(np.eye(3) * rows / frame_rows), _CHANGED, str(number))
        drawn += [panel, np.full((rows, _GUTTER, 3), 128, np.uint8)]
    return np.hstack(drawn[:-1])
