"""One document's house style. Lengths are in points."""

from dataclasses import dataclass

from forgeguard.synth.chance import Rng, between, pick
from forgeguard.synth.fonts import Family, Script, random_family
from forgeguard.synth.marks import PEN_INKS, Colour

A4, LETTER, A5, TILL_ROLL = (595.2, 841.9), (612.0, 792.0), (419.5, 595.2), (227.0, 620.0)
WHITE = (255, 255, 255)
_SCRIPTS: dict[str, Script] = {"en": "latin", "hi": "devanagari", "ko": "hangul"}
_ACCENTS = ((20, 60, 130), (0, 105, 110), (140, 25, 35), (25, 100, 55), (85, 45, 125), (200, 90, 20), (20, 115, 190))


@dataclass(frozen=True)
class Look:
    paper: tuple[float, float]
    margin: float
    body: Family
    display: Family  # for the letterhead and headings
    values: Family  # for what is filled in: often the body's, but a pre-printed form has two
    native: Family  # for Devanagari or Hangul
    hand: Family
    size: float
    leading: float
    ink: Colour
    accent: Colour
    pen: Colour
    rule_width: float
    justified: bool
    capitals: bool
    letterhead: str  # centred, left, band, split
    heading: str  # bold, underlined, bar, accent
    details: str  # plain, boxed, grid, ruled, shaded, inline
    table: str  # grid, rows, columns, open, zebra, dashed
    table_head: str  # plain, tinted, solid

    @property
    def line(self) -> float:
        return self.size * self.leading

    def tint(self, strength: float) -> Colour:
        red, green, blue = (round(255 - (255 - level) * strength) for level in self.accent)
        return red, green, blue


def random_look(rng: Rng, language: str, paper: tuple[float, float], held_out: bool) -> Look:
    body, other, third = (random_family(rng, held_out=held_out) for _ in range(3))
    roll = paper == TILL_ROLL
    grey = pick(rng, (0, 0, 0, between(rng, 15, 65)))
    ink = (grey, grey, grey)
    return Look(
        paper=paper,
        margin=rng.uniform(8, 14) if roll else paper[0] * rng.uniform(0.055, 0.115),
        body=body,
        display=pick(rng, (body, other)),
        values=pick(rng, (body, body, body, body, third)),
        native=random_family(rng, _SCRIPTS[language], held_out=held_out),
        hand=random_family(rng, style="handwriting", held_out=held_out),
        size=between(rng, 17, 24 if paper[0] > 500 else 19) / 2,
        leading=rng.uniform(1.2, 1.65) + 0.15 * (language != "en"),
        ink=ink,
        accent=ink if roll or rng.random() < 0.35 else pick(rng, _ACCENTS),
        pen=pick(rng, PEN_INKS),
        rule_width=rng.uniform(0.35, 1),
        justified=rng.random() < 0.5,
        capitals=rng.random() < 0.4,
        letterhead="centred" if roll else pick(rng, ("centred", "centred", "left", "band", "split")),
        heading="bold" if roll else pick(rng, ("bold", "underlined", "bar", "accent")),
        details="inline" if roll else pick(rng, ("plain", "boxed", "grid", "ruled", "shaded", "inline")),
        table="dashed" if roll else pick(rng, ("grid", "grid", "rows", "columns", "open", "zebra", "dashed")),
        table_head="plain" if roll else pick(rng, ("plain", "tinted", "solid")),
    )
