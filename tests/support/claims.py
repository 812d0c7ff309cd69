"""Bills on one template, scans of them, and the copies that a claimant might send in again."""

import cv2
import numpy as np
from PIL import Image

from forgeguard.config import load_config
from forgeguard.ingest.document import open_document
from forgeguard.page import Page
from forgeguard.reuse.index import register
from forgeguard.reuse.matches import earlier_claims
from tests.support.print_shop import LINES, PAPER, box_of, printed, scanned, written

CONFIG = load_config().narrowed(None, "eng")
NEXT_BILL = {"778812": "778847", "14/03": "21/03"}


def bill(changes=None):
    lines = LINES
    for old, new in (changes or {}).items():
        lines = [line.replace(old, new) for line in lines]
    return printed(lines)


def placement(degrees, shift=(0, 0)):
    return cv2.getRotationMatrix2D((448, 416), degrees, 1) + np.column_stack([np.zeros((2, 2)), shift])


def scan_of(rgb, degrees=0.4, shift=(0, 0), seed=0):
    laid = cv2.warpAffine(rgb, placement(degrees, shift), rgb.shape[1::-1], borderValue=(PAPER,) * 3)
    return scanned(laid, seed=seed)


def retouched(scan, old, new):
    """A scan with one value painted over and typed again, and where that is."""
    box, edited = box_of(old).transformed(placement(0.4)), scan.copy()
    edited[box.padded(2).slices] = PAPER
    return written(edited, new, box.x, box.y - 4), box


def saved_as(path, rgb):
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(rgb).save(path, quality=70, compress_level=1)
    return path


def matches(index, path, number=1):
    register(index, path, CONFIG)
    with open_document(path) as document:
        return earlier_claims(index, Page(document.page(number), CONFIG))
