"""The genuine pages that a set is made from: generated ones, or the user's own."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2

from forgeguard.batch.inputs import find_inputs
from forgeguard.config import load_config
from forgeguard.errors import Unreadable, UsageError
from forgeguard.geometry import Array
from forgeguard.ingest.document import open_document
from forgeguard.page import Page
from forgeguard.page.origin import Origin, origin
from forgeguard.page.upright import upright_page
from forgeguard.synth.capture import make_page
from forgeguard.synth.chance import Rng, pick
from forgeguard.synth.edits import Sheet, redacted, watermarked

_GENERATOR_PIXELS = 1024 * 1536  # the size that image generators commonly deliver


@dataclass(frozen=True)
class UserPage:
    path: Path
    number: int
    sha256: str


@dataclass(frozen=True)
class Original:
    sheet: Sheet
    tags: dict[str, str]  # `document` is the same for everything that must stay on one side of a split


def find_user_pages(paths: Sequence[Path], out: Path) -> tuple[list[UserPage], list[str]]:
    """Every page of these files and folders, and a line for each file that cannot be read."""
    if any(out.resolve().is_relative_to(path.resolve()) for path in paths):
        raise UsageError(f"{out} is inside --from, where its forgeries would pass for genuine. Name another folder.")
    pages, problems = [], []
    for found in find_inputs(paths, out)[0]:
        try:
            with open_document(found.source) as document:
                numbers = range(1, document.page_count + 1)
                pages += [UserPage(found.source, number, document.file.sha256) for number in numbers]
        except Unreadable as error:
            cause = str(error).partition(". ")[0]  # the remedy that follows is meant for a scan
            problems.append(f"Left out {found.given}: {cause}")
    return pages, problems


def generated_original(rng: Rng, languages: Sequence[str], held_out: bool, for_generator: bool = False) -> Original:
    """`for_generator` gives what an image generator would draw: a small page, misspelt, with broken sums."""
    kind = pick(rng, ("digital", "flatbed", "phone")) if for_generator else None
    page = make_page(rng, kind, pick(rng, languages), held_out, garbled=for_generator)
    tags = {"source": "generated", "language": page.language, "capture": page.kind}
    tags["document"] = hashlib.sha256(page.file.pixels.tobytes()).hexdigest()[:12]
    return Original(_sheet(rng, page.file.pixels, page.kind == "digital", for_generator, page.fonts), tags)


@contextmanager
def opened(path: Path, number: int) -> Iterator[Page]:
    """Upright. Raises `Unreadable` or `NotExamined`."""
    with open_document(path) as document:
        yield upright_page(document.page(number), load_config())


def user_original(rng: Rng, wanted: UserPage, for_generator: bool = False) -> Original:
    with opened(wanted.path, wanted.number) as page:
        capture = page.view(origin)
    sheet = _sheet(rng, page.rgb, capture == Origin.DIGITAL, for_generator)
    if rng.random() < 0.12:  # generated pages come with their own watermarks
        sheet = watermarked(sheet, rng)
    return Original(sheet, {"source": wanted.path.name, "capture": capture.value, "document": wanted.sha256[:12]})


def _sheet(rng: Rng, pixels: Array, digital: bool, for_generator: bool, fonts: tuple[Path, ...] = ()) -> Sheet:
    scale = math.sqrt(_GENERATOR_PIXELS / (pixels.shape[0] * pixels.shape[1]))
    if for_generator and scale < 1:
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    sheet = Sheet.of(pixels, digital, fonts)
    # Located again, so that no edit takes the bar for a word.
    return Sheet.of(redacted(sheet, rng).rgb, digital, fonts) if rng.random() < 0.04 else sheet
