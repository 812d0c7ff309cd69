"""Gabor and GLCM features of blank cells against a Gaussian mixture of the page's paper.

The score is the Mahalanobis distance to the nearest component, per feature.
"""

import numpy as np
from sklearn.mixture import GaussianMixture

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.background import background, grain
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import ScoreMap
from forgeguard.signals._cells import cell_histograms, paper_share
from forgeguard.signals._spectra import cell_power, gabor_energy

APPLIES_TO = CAPTURED

_CELL = 32
_WAVELENGTHS, _ORIENTATIONS = (4, 8, 16), 8
_LEVELS = 8
_LEAST_WEIGHT = 0.15  # a smaller component may be the erasure itself
_MOST_FITTED = 2000


def measure(page: Page) -> ScoreMap:
    blank = paper_share(page, _CELL) > 0.9
    distance = np.full(blank.shape, np.nan)
    if blank.sum() >= 20:
        features = np.dstack([*_gabor_features(page), *_glcm_features(page)])[blank].astype(float)
        mixture = GaussianMixture(
            3, covariance_type="diag", reg_covar=0.01, tol=0.05, init_params="random_from_data", random_state=0
        )
        mixture.fit(features[:: len(features) // _MOST_FITTED + 1])
        usual = mixture.weights_ >= _LEAST_WEIGHT
        squares = (features[:, None] - mixture.means_[usual]) ** 2 / mixture.covariances_[usual]
        distance[blank] = np.sqrt(squares.mean(axis=2).min(axis=1))
    return ScoreMap(distance, _CELL, "The paper's texture here is unlike the rest of the page's.")


def _gabor_features(page: Page) -> list[Array]:
    power = cell_power(page.view(background).grey, _CELL)
    angles = np.arange(_ORIENTATIONS) * 180 / _ORIENTATIONS
    return [np.log(gabor_energy(power, length, angle) + 0.02) for length in _WAVELENGTHS for angle in angles]


def _glcm_features(page: Page) -> list[Array]:
    """Contrast, homogeneity and energy of the co-occurrence of side-by-side grain levels."""
    levels = np.clip(page.view(grain) + _LEVELS / 2 + 0.5, 0, _LEVELS - 1).astype(np.uint8)
    matrix = cell_histograms(levels * _LEVELS + np.roll(levels, 1, axis=1), _CELL, _LEVELS**2)
    steps = np.subtract.outer(np.arange(_LEVELS), np.arange(_LEVELS)).ravel() ** 2
    return [np.log1p(matrix @ steps), matrix @ (1 / (1 + steps)), np.linalg.norm(matrix, axis=2)]
