"""The installed fonts that pages and edits are drawn in, with a fifth of the families kept out of training."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import ImageFont

from forgeguard.errors import UsageError

Script = Literal["latin", "devanagari", "hangul"]
Style = Literal["print", "handwriting"]

_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "/Library/Fonts", "~/Library/Fonts")
_PACKAGES = {
    "latin": "fonts-liberation fonts-dejavu fonts-urw-base35 fonts-crosextra-carlito fonts-crosextra-caladea "
    "fonts-open-sans fonts-dkg-handwriting fonts-breip fonts-dancingscript fonts-kristi fonts-comic-neue",
    "devanagari": "fonts-lohit-deva fonts-noto-core fonts-gargi fonts-sahadeva fonts-nakula",
    "hangul": "fonts-nanum",
}

# One family a line: the file stems of its regular, bold and italic faces. Every fifth family, from the second, is held
# out, so add new ones at the end of a list.
_CATALOGUE: dict[tuple[Script, Style], tuple[str, ...]] = {
    ("latin", "print"): (
        "LiberationSans-Regular LiberationSans-Bold LiberationSans-Italic",
        "Caladea-Regular Caladea-Bold Caladea-Italic",
        "LiberationSerif-Regular LiberationSerif-Bold LiberationSerif-Italic",
        "Carlito-Regular Carlito-Bold Carlito-Italic",
        "DejaVuSans DejaVuSans-Bold DejaVuSans-Oblique",
        "LiberationMono-Regular LiberationMono-Bold LiberationMono-Italic",
        "OpenSans-Regular OpenSans-Bold OpenSans-Italic",
        "NimbusSans-Regular NimbusSans-Bold NimbusSans-Italic",
        "NimbusRoman-Regular NimbusRoman-Bold NimbusRoman-Italic",
        "DejaVuSansMono DejaVuSansMono-Bold DejaVuSansMono-Oblique",
        "LiberationSansNarrow-Regular LiberationSansNarrow-Bold LiberationSansNarrow-Italic",
        "C059-Roman C059-Bold C059-Italic",
        "NimbusMonoPS-Regular NimbusMonoPS-Bold NimbusMonoPS-Italic",
        "Roboto-Regular Roboto-Bold Roboto-Italic",
        "DejaVuSerif DejaVuSerif-Bold DejaVuSerif-Italic",
        "P052-Roman P052-Bold P052-Italic",
        "Inconsolata",
        "URWBookman-Light URWBookman-Demi URWBookman-LightItalic",
        "DejaVuSansCondensed DejaVuSansCondensed-Bold DejaVuSansCondensed-Oblique",
        "NotoSerif-Regular NotoSerif-Bold NotoSerif-Italic",
        "URWGothic-Book URWGothic-Demi URWGothic-BookOblique",
        "Andika-Regular Andika-Bold Andika-Italic",
        "RobotoCondensed-Regular RobotoCondensed-Bold RobotoCondensed-Italic",
        "NotoMono-Regular",
        "FreeSans FreeSansBold FreeSansOblique",
    ),
    ("latin", "handwriting"): (
        "dkg dkgBd dkgIt",
        "Kristi",
        "Breip",
        "DancingScript-Regular DancingScript-Bold",
        "ComicNeue-Italic ComicNeue-BoldItalic",
    ),
    # GNU FreeFont has Devanagari too, but does not form its conjuncts.
    ("devanagari", "print"): (
        "Lohit-Devanagari",
        "NotoSerifDevanagari-Regular NotoSerifDevanagari-Bold",
        "NotoSansDevanagari-Regular NotoSansDevanagari-Bold",
        "Gargi",
        "sahadeva",
        "nakula",
    ),
    ("hangul", "print"): (
        "NanumGothic NanumGothicBold",
        "NanumSquareRoundR NanumSquareRoundB",
        "NanumMyeongjo NanumMyeongjoBold",
        "NanumBarunGothic NanumBarunGothicBold",
        "NanumGothicCoding NanumGothicCodingBold",
        "NanumSquareR NanumSquareB",
    ),
}


@dataclass(frozen=True)
class Family:
    """A family's faces. One that it lacks is its regular face."""

    regular: Path
    bold: Path
    italic: Path


@cache
def _installed() -> dict[str, Path]:
    return {path.stem: path for folder in _FOLDERS for path in sorted(Path(folder).expanduser().rglob("*.[ot]tf"))}


@cache
def font_families(script: Script = "latin", style: Style = "print", held_out: bool = False) -> tuple[Family, ...]:
    """The training families, or the held-out ones. Only Latin has handwriting; the other scripts give print."""
    installed = _installed()
    families = []
    for index, line in enumerate(_CATALOGUE.get((script, style)) or _CATALOGUE[script, "print"]):
        stems = line.split()
        if (index % 5 == 1) == held_out and stems[0] in installed:
            faces = (installed.get(stem, installed[stems[0]]) for stem in (stems + stems[:1] * 2)[:3])
            families.append(Family(*faces))
    if not families:
        raise UsageError(f"No {script} {style} font is installed. Run: sudo apt-get install {_PACKAGES[script]}")
    return tuple(families)


def font_paths(script: Script = "latin", style: Style = "print", held_out: bool = False) -> list[Path]:
    """Every face of `font_families`: regular, bold and italic."""
    families = font_families(script, style, held_out)
    return list(dict.fromkeys(face for family in families for face in (family.regular, family.bold, family.italic)))


def random_family(
    rng: np.random.Generator, script: Script = "latin", style: Style = "print", held_out: bool = False
) -> Family:
    families = font_families(script, style, held_out)
    return families[rng.integers(len(families))]


def script_of(text: str) -> Script:
    if any("\u0900" <= letter <= "\u097f" for letter in text):
        return "devanagari"
    return "hangul" if any("\uac00" <= letter <= "\ud7a3" for letter in text) else "latin"


@lru_cache(maxsize=256)
def load_font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    """The face at `size` pixels to the em."""
    return ImageFont.truetype(path, max(size, 1))
