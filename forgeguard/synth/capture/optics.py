"""From a sheet of paper to pixels: where it lies, how it is lit, and what the device does to the picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.synth.chance import Rng, blotches, pick, white_noise

_DESKS = ((120, 85, 55), (60, 60, 65), (185, 170, 145), (200, 200, 205), (35, 30, 30), (90, 110, 140), (150, 60, 60))


@dataclass(frozen=True)
class Device:
    name: str
    kind: str  # flatbed, bilevel or phone
    blur: float  # in output pixels
    noise: float  # in grey levels
    white: float = 255  # the level that becomes white; paper is near 243, so anything lower clips it
    black: float = 0
    sharpen: float = 0
    denoise: bool = False
    grey: float = 0  # the chance of a greyscale picture
    shading: float = 0.01  # uneven light, as a share
    quality: tuple[int, int] | None = None  # of its JPEG; None saves without loss
    held_out: bool = False


DEVICES = (
    Device("photo flatbed", "flatbed", blur=0.65, noise=1.8, grey=0.15),
    Device("home flatbed", "flatbed", blur=0.7, noise=1.5, white=250, sharpen=0.5, grey=0.2, quality=(82, 96)),
    Device(
        "office copier", "flatbed", blur=0.55, noise=1.2, white=218, black=30, sharpen=0.8, grey=0.3, quality=(65, 90)
    ),
    Device(
        "sheet feeder", "flatbed", blur=0.6, noise=1.6, white=239, black=15, sharpen=0.4, grey=0.3, quality=(75, 94)
    ),
    Device("clipping flatbed", "flatbed", blur=0.6, noise=1.4, white=228, black=10, grey=0.3),
    Device(
        "portable",
        "flatbed",
        blur=0.8,
        noise=2.4,
        white=246,
        sharpen=1.1,
        shading=0.02,
        quality=(75, 92),
        held_out=True,
    ),
    Device("library", "flatbed", blur=0.5, noise=1, white=231, black=22, denoise=True, quality=(80, 95), held_out=True),
    Device("office 1-bit", "bilevel", blur=0.55, noise=4, sharpen=0.5, grey=1),
    Device("fax", "bilevel", blur=0.75, noise=7, grey=1),
    Device("archive 1-bit", "bilevel", blur=0.6, noise=5, sharpen=1, grey=1, held_out=True),
    Device("budget phone", "phone", blur=0.95, noise=4.5, sharpen=0.6, shading=0.07, quality=(80, 94)),
    Device("good phone", "phone", blur=0.75, noise=3, sharpen=1, denoise=True, shading=0.05, quality=(88, 97)),
    Device(
        "scanner app",
        "phone",
        0.8,
        2.5,
        white=165,
        black=35,
        sharpen=0.9,
        denoise=True,
        shading=0.025,
        quality=(70, 90),
    ),
    Device(
        "old phone", "phone", 1, 5.5, black=12, sharpen=1.3, denoise=True, shading=0.08, quality=(78, 92), held_out=True
    ),
)


def photograph(rng: Rng, sheet: Array, scale: float, device: Device) -> tuple[Array, Array]:
    """The device's RGB picture of a sheet, `scale` times its size, and the 3x3 homography from the one to the other."""
    is_phone = device.kind == "phone"
    homography, size = _placement(rng, sheet.shape, scale, is_phone)
    if rng.random() < device.grey:
        sheet = cv2.cvtColor(sheet, cv2.COLOR_RGB2GRAY)
    sheet = cv2.GaussianBlur(sheet, (0, 0), device.blur * rng.uniform(0.65, 1.05) / scale)
    surround = pick(rng, _DESKS) if is_phone else (pick(rng, (250, 250, 235, 205)),) * 3
    across, down = _sampling_grid(rng, homography, size, waviness=size[0] * (0.0008 if is_phone else 0.00015))
    picture = cv2.remap(sheet, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_CONSTANT, borderValue=surround)
    picture = _developed(rng, _exposed(rng, picture, device), device)
    return picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2RGB), homography


def _placement(rng: Rng, shape: tuple[int, ...], scale: float, is_phone: bool) -> tuple[Array, tuple[int, int]]:
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * shape[1::-1]
    size = corners[2] * scale
    angle = np.radians(rng.normal(0, 1.1 if is_phone else 0.45))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    placed = (corners * scale - size / 2) @ turn
    if is_phone:
        placed += rng.normal(0, size[0] * 0.012, (4, 2))
        size = size + size[0] * rng.uniform(0, 0.12)
    homography = cv2.getPerspectiveTransform(corners.astype(np.float32), (placed + size / 2).astype(np.float32))
    return homography, (round(size[0]), round(size[1]))


def _sampling_grid(rng: Rng, homography: Array, size: tuple[int, int], waviness: float) -> list[Array]:
    """Where on the sheet each pixel looks. Paper is never quite flat, nor a dot quite where it was aimed."""
    columns, rows = (max(length // 4, 2) for length in size)
    centres = np.meshgrid((np.arange(columns) + 0.5) * size[0] / columns, (np.arange(rows) + 0.5) * size[1] / rows)
    grid = cv2.perspectiveTransform(np.dstack(centres).astype(np.float32), np.linalg.inv(homography)) - 0.5
    shape = (rows, columns)
    return [
        cv2.resize(axis + waviness * blotches(rng, shape, columns / 4) + 0.13 * white_noise(rng, shape), size)
        for axis in cv2.split(grid)
    ]


def _exposed(rng: Rng, picture: Array, device: Device) -> Array:
    """Uneven light and the sensor's noise."""
    shape, is_phone = picture.shape[:2], device.kind == "phone"
    light = 1 + device.shading * blotches(rng, (96, 72), 48)
    if is_phone:
        light *= rng.uniform(0.72, 0.93)
        if rng.random() < 0.4:  # the shadow of the hand that holds it
            light *= 1 - device.shading * 3 * np.clip(blotches(rng, (96, 72), 60) * 4 - 1.5, 0, 1)
    light = cv2.resize(light, shape[::-1])
    noise = white_noise(rng, shape)
    if is_phone:  # demosaicing spreads noise over neighbours
        noise = cv2.GaussianBlur(noise, (3, 3), 0.6)
    deviation = device.noise * rng.uniform(0.6, 1.3)
    planes = []
    for plane in cv2.split(picture):
        grain = noise if picture.ndim == 2 else cv2.scaleAdd(blotches(rng, shape, 3), 0.35, noise)
        lit = cv2.multiply(plane, light, dtype=cv2.CV_32F)
        cast = 1 + rng.normal(0, 0.022 if is_phone else 0.004)
        planes.append(cv2.addWeighted(lit, cast, grain, deviation, 0, dtype=cv2.CV_8U))
    return cv2.merge(planes)


def _developed(rng: Rng, picture: Array, device: Device) -> Array:
    if device.denoise:
        picture = cv2.bilateralFilter(picture, 5, device.noise * 5, 2)
    if device.sharpen:
        amount = device.sharpen * rng.uniform(0.6, 1.3)
        picture = cv2.addWeighted(
            picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 1.8)), -amount, 0
        )
    if device.kind == "bilevel":
        return cv2.threshold(picture, rng.uniform(0.66, 0.78) * np.median(picture[::8, ::8]), 255, cv2.THRESH_BINARY)[1]
    levels = np.clip((np.arange(256) - device.black) / (device.white + rng.normal(0, 3) - device.black), 0, 1)
    return cv2.LUT(picture, (255 * levels ** rng.uniform(0.9, 1.2)).round().astype(np.uint8))
