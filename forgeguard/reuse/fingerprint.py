"""All that is kept of a page: a blurred sketch, and hashes of its landmarks that survive resizing and cropping."""

import hashlib
from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.ingest.source import SourcePage
from forgeguard.page.ink import find_ink

GLYPH = 6.0  # the height of body text in a sketch, in pixels
BLUR = 0.8  # smooth enough that a sketch can be resampled without loss
_SKETCH_PIXELS = (40_000, 700_000)
_MEASURED_PIXELS = 2_000_000  # text height is measured on a copy no larger than this
_LANDMARKS = 320
_BITS = 32
_QUALITY = 94
# Signs drawn from a hash, since a random generator's stream may change between NumPy versions.
_PLANES = np.unpackbits(np.frombuffer(hashlib.shake_128(b"planes").digest(16 * _BITS), np.uint8)).reshape(128, -1) - 0.5


@dataclass(frozen=True, eq=False)
class Sketch:
    grey: Array  # uint8
    to_frame: Array  # 3x3 affine from the sketch's pixel edges to the page's frame


@dataclass(frozen=True, eq=False)
class Fingerprint:
    jpeg: bytes  # the sketch
    to_frame: Array
    points: Array  # (n, 2) float32 landmarks in the sketch, the most repeatable first
    keys: Array  # (n, 4) uint32: each landmark's hash, then the same with its two least certain bits flipped

    @property
    def sketch(self) -> Sketch:
        return Sketch(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE), self.to_frame)


def fingerprint(source: SourcePage) -> Fingerprint:
    drawn = sketch(source)
    points, descriptors = landmarks(drawn.grey, _LANDMARKS)
    keys, certainty = hashed(descriptors)
    # Strong landmarks are found again, and those with no doubtful bit hash the same again.
    order = np.argsort(np.argsort(np.argsort(-certainty)) + np.arange(len(keys)), kind="stable")
    jpeg = cv2.imencode(".jpg", drawn.grey, (cv2.IMWRITE_JPEG_QUALITY, _QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1))[1]
    return Fingerprint(jpeg.tobytes(), drawn.to_frame, points[order], keys[order])


def sketch(source: SourcePage) -> Sketch:
    grey = cv2.cvtColor(source.pixels, cv2.COLOR_RGB2GRAY)
    rows, columns = grey.shape
    while grey.size > _MEASURED_PIXELS and min(grey.shape) > 1:
        grey = cv2.pyrDown(grey[: len(grey) // 2 * 2, : grey.shape[1] // 2 * 2])
    least, most = ((pixels / grey.size) ** 0.5 for pixels in _SKETCH_PIXELS)
    scale = min(max(GLYPH / find_ink(grey).text_height, least), most, 1)
    # Half of the blur comes before shrinking, so that a sketch does not depend on where the pixel grid falls.
    small = _resized(cv2.GaussianBlur(grey, (0, 0), BLUR / scale / 2**0.5), scale)
    small = cv2.GaussianBlur(small.astype(np.float32), (0, 0), BLUR / 2**0.5)
    stretched = cv2.normalize(small, None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
    return Sketch(stretched, source.to_frame @ np.diag([columns / small.shape[1], rows / small.shape[0], 1]))


def landmarks(grey: Array, most: int) -> tuple[Array, Array]:
    """SIFT points and descriptors, strongest first."""
    half = _resized(grey, 0.5)  # SIFT doubles its input, and a sketch has nothing finer to show
    finder = cv2.SIFT_create(most, contrastThreshold=0.01, edgeThreshold=12, enable_precise_upscale=True)
    found, descriptors = finder.detectAndCompute(half, None)
    if not found:
        return np.zeros((0, 2), np.float32), np.zeros((0, 128), np.float32)
    order = np.argsort([-point.response for point in found], kind="stable")[:most]
    points = (cv2.KeyPoint_convert(found) + 0.5) * np.divide(grey.shape, half.shape)[::-1] - 0.5
    return points[order].astype(np.float32), np.sqrt(descriptors[order])


def hashed(descriptors: Array) -> tuple[Array, Array]:
    """Each descriptor's four likeliest hashes, and how far its bits lie from flipping."""
    cells = descriptors.reshape(-1, 4, 4, 8)
    # What mirrored cells share is the same for all text, and would fix some bits.
    shared = (cells + cells[:, ::-1] + cells[:, :, ::-1] + cells[:, ::-1, ::-1]) / 4
    sides = (cells - shared).reshape(-1, 128) @ _PLANES
    key = (sides > 0) @ (1 << np.arange(_BITS))
    first, second = (1 << np.argsort(np.abs(sides))[:, :2]).T
    keys = np.stack([key, key ^ first, key ^ second, key ^ first ^ second], axis=1)
    return keys.astype(np.uint32), np.sort(np.abs(sides))[:, 2:5].sum(axis=1)


def _resized(grey: Array, scale: float) -> Array:
    size = max(round(grey.shape[1] * scale), 1), max(round(grey.shape[0] * scale), 1)
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
