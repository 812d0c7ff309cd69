"""Power spectra of cells. A Gabor filter's energy in a cell is a weighted sum of its spectrum, at little cost."""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.background import background
from forgeguard.signals._cells import cell_means, cells_of, paper_share

_SHRINK, _SIDE = 4, 32


@dataclass(frozen=True)
class Spectra:
    power: Array  # (rows, columns, side, side // 2 + 1)
    cell_size: int
    judged: Array  # the cells that are mostly paper


def watermark_spectra(page: Page) -> Spectra:
    """Of the bare paper at a quarter of its size, which keeps a watermark and drops the grain."""
    power = cell_power(cell_means(page.view(background).grey, _SHRINK), _SIDE)
    return Spectra(power, _SHRINK * _SIDE, paper_share(page, _SHRINK * _SIDE) > 0.5)


def page_power(page: Page) -> Array:
    """The mean spectrum of the page's 1024 px tiles."""
    return cell_power(page.grey, 1024).mean(axis=(0, 1))


def cell_power(image: Array, side: int) -> Array:
    cells = cells_of(image, side).astype(np.float32)
    cells -= cells.mean(axis=(2, 3), keepdims=True)
    cells *= np.outer(np.hanning(side), np.hanning(side)).astype(np.float32)
    return np.abs(fft.rfft2(cells, norm="ortho")) ** 2


def frequencies(side: int) -> tuple[Array, Array]:
    """Each bin's cycles per pixel, across and down."""
    across, down = np.meshgrid(np.fft.rfftfreq(side), np.fft.fftfreq(side))
    return across, down


def gabor_energy(power: Array, wavelength: float, degrees: float) -> Array:
    """Per cell, for stripes that run uphill at that angle. The filter is an octave wide."""
    across, down = frequencies(power.shape[2])
    x, y = np.sin(np.radians(degrees)) / wavelength, np.cos(np.radians(degrees)) / wavelength
    distance = np.minimum(np.hypot(across - x, down - y), np.hypot(across + x, down + y))
    gain = np.exp(-((distance * wavelength / 0.28) ** 2)).astype(np.float32)
    return np.tensordot(power, gain / gain.sum(), 2)
