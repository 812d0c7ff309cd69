"""What surrounds a document's content: letterhead, logo, border, barcode, signatures and footer."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from forgeguard.synth.chance import between, pick
from forgeguard.synth.documents.canvas import Canvas, Type
from forgeguard.synth.documents.look import WHITE
from forgeguard.synth.documents.wording import Wording
from forgeguard.synth.fonts import load_font
from forgeguard.synth.marks import Colour, signature, stamp


def letterhead(canvas: Canvas, words: Wording, trade: str) -> None:
    look, rng = canvas.look, canvas.rng
    name = f"{words.say('brand')} {words.say(trade)}"
    contact = [words.address(), f"{words.say('phone')}: 0{words.digits(2)}-5550 {words.digits(4)}"]
    lines = [words.say("motto")] * between(rng, 0, 1) + contact
    band = look.letterhead == "band"
    large = Type(look.display, look.size * rng.uniform(1.5, 2.3), WHITE if band else look.accent, "bold")
    small = Type(look.body, look.size * 0.85, WHITE if band else look.ink)
    height = large.size * 1.4 + len(lines) * small.size * 1.45
    top = canvas.y
    if band:
        bleed = pick(rng, (6, look.margin))
        canvas.rectangle(canvas.left - bleed, top - bleed, canvas.right + bleed, top + height + 4, look.accent)
    inset = min(height, 56) + 10 if canvas.width > 300 and rng.random() < 0.8 else 0
    if inset:
        logo(canvas, canvas.left, top + 2, inset - 10, large.colour)
    x, align = (canvas.middle, 0.5) if look.letterhead == "centred" else (canvas.left + inset, 0)
    fit = canvas.width - inset * (1 + 2 * align)
    canvas.text(name.upper() if look.capitals else name, x, top + large.size, large, align, fit)
    if look.letterhead == "split":
        x, align = canvas.right, 1
    for index, line in enumerate(lines):
        canvas.text(line, x, top + large.size * 1.4 + small.size * (1 + 1.45 * index), small, align, fit)
    canvas.y = top + height + 6
    for weight in () if band else pick(rng, ((), (0.6,), (1.5,), (1.8, 0.5))):
        canvas.rectangle(canvas.left, canvas.y, canvas.right, canvas.y + weight, look.accent)
        canvas.y += weight + 1.5
    canvas.y += look.line * 0.6


def logo(canvas: Canvas, x: float, y: float, side: float, colour: Colour) -> None:
    rng = canvas.rng
    mask = Image.new("L", (400, 400))
    draw = ImageDraw.Draw(mask)
    corners, dent = pick(rng, ((4, 1), (6, 1), (60, 1), (60, 1), (16, 0.75), (32, 0.88), (10, 0.7)))
    reaches = [(math.tau * corner / corners, 196 * (dent if corner % 2 else 1)) for corner in range(corners)]
    solid = rng.random() < 0.65
    outline = [(200 + reach * math.sin(angle), 200 - reach * math.cos(angle)) for angle, reach in reaches]
    draw.polygon(outline, 255 * solid, 255, between(rng, 8, 22))
    figure, level = pick(rng, ("cross", "letters", "pulse")), 255 * (not solid)
    if figure == "cross":
        draw.rectangle((168, 95, 232, 305), level)
        draw.rectangle((95, 168, 305, 232), level)
    elif figure == "letters":
        initials = pick(rng, "SNATLMK") + pick(rng, "HMCD")
        draw.text((200, 200), initials, level, load_font(canvas.look.display.bold, 140), anchor="mm")
    else:
        draw.line([(70, 210), (145, 210), (175, 110), (215, 295), (245, 210), (330, 210)], level, 20, "curve")
    canvas.image.paste(colour, (canvas.px(x), canvas.px(y)), mask.resize((canvas.px(side),) * 2))


def border(canvas: Canvas) -> None:
    """A certificate's frame: rules, or rules around woven waves."""
    look, rng = canvas.look, canvas.rng
    (width, height), outer, inner = look.paper, look.margin * 0.3, look.margin * 0.7
    if rng.random() < 0.4:
        canvas.rectangle(outer, outer, width - outer, height - outer, look.tint(rng.uniform(0.03, 0.09)))
    for inset in (outer, inner):
        canvas.frame(inset, inset, width - inset, height - inset, look.accent)
    middle, reach, pitch = (outer + inner) / 2, (inner - outer) * 0.42, rng.uniform(2, 6)
    for phase in np.linspace(0, math.tau, pick(rng, (0, 2, 3, 5)), endpoint=False):
        for length, breadth, order in ((width, height, 1), (height, width, -1)):
            along = np.arange(inner, length - inner, 0.8)
            for centre in (middle, breadth - middle):
                wave = np.column_stack([along, centre + reach * np.sin(along / pitch + phase)][::order])
                canvas.draw.line((wave * canvas.scale).ravel().tolist(), look.accent, max(canvas.px(0.4), 1))
    canvas.y += 12
    canvas.bottom -= 8


def barcode(canvas: Canvas, x: float, y: float) -> None:
    """Bars or a square of dots. Neither encodes anything."""
    rng = canvas.rng
    if rng.random() < 0.5:
        cells, size = np.repeat(np.arange(60) % 2, rng.integers(1, 4, 60))[None] > 0, (105, 22)
    else:
        cells, size = rng.random((25, 25)) < 0.5, (42, 42)
        rings = np.maximum(*np.abs(np.mgrid[-3:4, -3:4])) != 2
        cells[:7, :7] = cells[:7, -7:] = cells[-7:, :7] = rings
    mask = Image.fromarray(cells).resize((canvas.px(size[0]), canvas.px(size[1])), Image.Resampling.NEAREST)
    canvas.image.paste(canvas.look.ink, (canvas.px(x), canvas.px(y)), mask)


def sign_off(canvas: Canvas, words: Wording, role: str, signed: bool, held_out: bool) -> None:
    look, rng = canvas.look, canvas.rng
    lowest = canvas.bottom - look.line * 3.6
    baseline = min(canvas.y + rng.uniform(45, 80), lowest) if rng.random() < 0.6 else lowest
    places = pick(rng, ((0.84,), (0.84,), (0.16, 0.84), (0.16,))) if canvas.width > 300 else (0.5,)
    for place in places:
        x = canvas.left + place * canvas.width
        if look.table in ("grid", "rows"):
            canvas.rule(x - 52, baseline, x + 52, baseline)
        canvas.text(words.doctor(), x, baseline + look.line, canvas.bold, 0.5, 115)
        canvas.text(words.say(role), x, baseline + 2 * look.line, canvas.body, 0.5, 115)
        if signed and rng.random() < 0.85:
            mark = signature(rng, canvas.px(rng.uniform(60, 115)))
            canvas.add_by_hand(mark, x + rng.normal(0, 8), baseline - rng.uniform(8, 22))
    for _ in range(pick(rng, (0, 1, 1, 1, 2)) * signed):
        x, y = canvas.left + canvas.width * rng.uniform(0.2, 0.8), baseline - rng.uniform(-10, 35)
        y = y if rng.random() < 0.75 else rng.uniform(canvas.bottom * 0.15, baseline)
        canvas.add_by_hand(stamp(rng, canvas.px(rng.uniform(70, 135)), held_out), x, y)
    if places == (0.84,) and rng.random() < 0.45:
        barcode(canvas, canvas.left, baseline - 20)


def footer(canvas: Canvas, words: Wording) -> None:
    look, rng = canvas.look, canvas.rng
    small = replace(canvas.body, size=look.size * 0.75, face=pick(rng, ("regular", "italic")))
    if rng.random() < 0.6:
        canvas.rule(canvas.left, canvas.bottom - small.size * 1.5, canvas.right, canvas.bottom - small.size * 1.5)
    if rng.random() < 0.8:
        canvas.text(words.sentences("terms", 1, 1), canvas.left, canvas.bottom, small, fit=canvas.width * 0.85)
        canvas.text("1 / 1", canvas.right, canvas.bottom, small, 1)
