"""Fictional claim documents of six kinds, in English, Hindi and Korean."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import features

from forgeguard.errors import UsageError
from forgeguard.geometry import Array
from forgeguard.synth.chance import Rng, pick
from forgeguard.synth.documents.blocks import heading
from forgeguard.synth.documents.canvas import Canvas, Field, HandMark
from forgeguard.synth.documents.furniture import border, footer, letterhead, sign_off
from forgeguard.synth.documents.kinds import KINDS
from forgeguard.synth.documents.look import random_look
from forgeguard.synth.documents.wording import Wording
from forgeguard.synth.marks import lay, watermark

LANGUAGES = ("en", "hi", "ko")


@dataclass(frozen=True, eq=False)
class Document:
    kind: str
    language: str
    dpi: float
    printed: Array  # RGB: what goes to the printer
    by_hand: list[HandMark]  # stamps, signatures and handwriting, which no printer touches
    fields: list[Field]
    fonts: tuple[Path, ...] = ()  # of the body and the values

    @property
    def pixels(self) -> Array:
        """The finished page as a digital render."""
        return self.finished(self.printed.copy())

    def finished(self, sheet: Array) -> Array:
        """Stamp, sign and fill in a print of this document, in place."""
        for mark in self.by_hand:
            lay(sheet, mark.rgba, mark.x, mark.y)
        return sheet


def make_document(
    rng: Rng,
    kind: str | None = None,
    language: str | None = None,
    held_out: bool = False,
    dpi: float = 200,
    garbled: bool = False,
    digital: bool = False,
) -> Document:
    """One page, with a kind from `KINDS` and a language from `LANGUAGES`, chosen at random where None.

    `held_out` uses only the fonts kept out of training. `garbled` misspells and breaks sums, as generators do.
    A `digital` page will never be printed, so it has no handwriting and is seldom signed.
    """
    kind = kind or pick(rng, (*KINDS, "bill", "bill"))
    language = language or pick(rng, ("en", "en", *LANGUAGES))
    if language == "hi" and not features.check("raqm"):
        raise UsageError("Pillow cannot shape Hindi without FriBiDi. Run: sudo apt-get install libfribidi0")
    plan = KINDS[kind]
    look = random_look(rng, language, pick(rng, plan.papers), held_out)
    canvas = Canvas(rng, look, dpi, garbling=rng.uniform(0.02, 0.14) * garbled)
    words = Wording(rng, language, careless=garbled)
    if rng.random() < plan.bordered and look.margin > 20:
        border(canvas)
    letterhead(canvas, words, plan.issuer)
    heading(canvas, words.say(kind), is_title=True)
    plan.write(canvas, words, not digital and rng.random() < plan.handwritten)
    sign_off(canvas, words, plan.signer, rng.random() < (0.35 if digital else 0.85), held_out)
    footer(canvas, words)
    if not digital and rng.random() < 0.2:
        note = pick(rng, (f"Claim {words.digits(6)}", "Checked OK", f"File no {words.digits(4)}", "Self attested"))
        canvas.handwrite(note, canvas.left + rng.uniform(0, canvas.width - 110), max(look.margin * 0.5, 14), 110)
    printed = np.array(canvas.image)
    if rng.random() < 0.15:
        rows, columns = printed.shape[:2]
        mark = watermark(rng, int(columns * 0.85), int(rows * 0.7), held_out)
        lay(printed, mark, (columns - mark.shape[1]) // 2, (rows - mark.shape[0]) // 2, rng.uniform(0.08, 0.3))
    fonts = (look.body.regular, look.values.regular, look.values.bold)
    return Document(kind, language, dpi, printed, canvas.by_hand, canvas.fields, fonts)
