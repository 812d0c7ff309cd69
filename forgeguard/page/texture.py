"""Statistics of a window of print that tell a sensor's grain from a generator's, after Fridrich and Kodovský (2012)."""

import cv2
import numpy as np

from forgeguard.geometry import Array, Box

TEXTURE_WINDOW = Box(0, 0, 192, 128)
_STEPS = (-1.5, -0.3, 0.3, 1.5)  # that a residual is cut at, in grey levels or in its own local deviations
_LEVELS = len(_STEPS) + 1
_RINGS = (-2.5, -1.5, 0, 1.5, 2.5, 4, 7, 12)  # pixels from the ink's edge; negative inside it


def texture_features(rgb: Array) -> Array:
    grey, red, blue = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb).astype(np.float32))
    halved = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    on_edge = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)) > 40
    features = [_by_ring(grey, red, blue)]
    for plane, edges in ((grey, on_edge), (halved, on_edge[::2, ::2])):
        fine = _residual(plane, 3)
        relative = 1.3 * fine / (np.sqrt(cv2.blur(fine * fine, (7, 7)).clip(0)) + 0.5)
        features += [_runs(relative, edges), _runs(fine, ~edges)]
    features += [_runs(_residual(chroma[::2, ::2], 5), on_edge[::2, ::2]) for chroma in (red, blue)]
    return np.concatenate(features).astype(np.float32)


def _residual(plane: Array, side: int) -> Array:
    return plane - cv2.blur(plane, (side, side))


def _runs(residual: Array, where: Array) -> Array:
    """How often each run of three levels occurs, in any direction."""
    levels: Array = np.stack([residual > step for step in _STEPS]).sum(axis=0, dtype=np.uint8)
    counts = np.zeros(_LEVELS**3)
    for rows, chosen in ((levels, where), (levels.T, where.T)):
        runs = (rows[:, :-2] * _LEVELS + rows[:, 1:-1]) * _LEVELS + rows[:, 2:]
        counts += np.bincount(runs[chosen[:, 1:-1]], minlength=len(counts))
    by_ends = counts.reshape((_LEVELS,) * 3).swapaxes(1, 2)
    either_way = (by_ends + by_ends.swapaxes(0, 1))[np.triu_indices(_LEVELS)]
    return np.sqrt(either_way.ravel() / (counts.sum() + 1))


def _by_ring(grey: Array, red: Array, blue: Array) -> Array:
    """Shade, grain and colour at each distance from the ink's edge, where haloes and fringes lie."""
    paper = cv2.threshold(grey.astype(np.uint8), 0, 1, cv2.THRESH_OTSU)[1]
    outside, inside = (cv2.distanceTransform(side, cv2.DIST_L2, 3) for side in (paper, 1 - paper))
    ring, count = np.digitize(outside - inside, _RINGS).ravel(), len(_RINGS) + 1
    sizes = np.bincount(ring, minlength=count) + 1
    smooth = cv2.blur(grey, (3, 3))
    shade = cv2.blur(cv2.dilate(smooth, np.ones((15, 15), np.uint8)), (15, 15))
    red, blue = _residual(red, 15), _residual(blue, 15)
    depths = (shade - grey, grey - smooth, smooth - cv2.blur(grey, (7, 7)), red, blue)
    signed = (grey >= 255, red.clip(-3, 3), blue.clip(-3, 3), (red * blue).clip(-4, 4))
    measures = (*(np.log(np.abs(depth) + 0.3) for depth in depths), *signed)
    return np.concatenate([*(np.bincount(ring, m.ravel(), count) / sizes for m in measures), np.log(sizes / grey.size)])
