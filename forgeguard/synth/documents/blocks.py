"""Headings, paragraphs, labelled details and tables. Each is drawn at the cursor and moves it down."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from forgeguard.synth.documents.canvas import Canvas, Type
from forgeguard.synth.documents.look import WHITE
from forgeguard.synth.documents.wording import Text

SIGNING_ROOM = 105  # points kept free at the foot of the page
_PADDING = 4


def room(canvas: Canvas) -> int:
    """How many more table rows fit on the page."""
    return int((canvas.bottom - SIGNING_ROOM - canvas.y) / row_height(canvas))


def row_height(canvas: Canvas) -> float:
    return canvas.look.line + (1 if canvas.look.table in ("open", "dashed") else 4)


def heading(canvas: Canvas, text: str, is_title: bool = False) -> None:
    look = canvas.look
    size, align = (look.size * 1.3, 0.5) if is_title else (look.size, 0)
    style = Type(look.display, size, look.accent if look.heading == "accent" else look.ink, "bold")
    text = text.upper() if look.capitals else text
    if look.heading == "bar":
        canvas.rectangle(canvas.left - 2, canvas.y - 1, canvas.right + 2, canvas.y + size * 1.35, look.tint(0.16))
    if look.heading == "underlined":
        length = min(canvas.measure(text, style), canvas.width)
        start, level = canvas.left + align * (canvas.width - length), canvas.y + size * 1.22
        canvas.rule(start, level, start + length, level)
    canvas.line(text, style, align)
    canvas.y += size * (0.7 if is_title else 0.25)


def section(canvas: Canvas, title: str, text: str) -> None:
    """A heading and its paragraph, if there is room."""
    if room(canvas) >= 3:
        heading(canvas, title)
        paragraph(canvas, text, canvas.body)


def paragraph(canvas: Canvas, text: str, style: Type) -> None:
    space = canvas.measure(" ", style)
    lines: list[list[tuple[str, float]]] = [[]]
    for word in text.split():
        length = canvas.measure(word, style)
        if lines[-1] and sum(taken + space for _, taken in lines[-1]) + length > canvas.width:
            lines.append([])
        lines[-1].append((word, length))
    for line in lines:
        if room(canvas) < 0:
            break
        if canvas.look.justified and line is not lines[-1] and len(line) > 1:
            x, gap = canvas.left, (canvas.width - sum(length for _, length in line)) / (len(line) - 1)
            for word, length in line:
                canvas.text(word, x, canvas.y + style.size, style)
                x += length + gap
            canvas.y += style.size * canvas.look.leading
        else:
            canvas.line(" ".join(word for word, _ in line), style)
    canvas.y += canvas.look.line * 0.6


def details(canvas: Canvas, pairs: Sequence[tuple[str, Text]], by_hand: bool = False) -> None:
    """Labels and their values, in two columns where the paper is wide enough."""
    look = canvas.look
    columns = 2 if canvas.width > 300 else 1
    rows, span = -(-len(pairs) // columns), canvas.width / columns
    label, value = canvas.body, replace(canvas.body, family=look.values)
    emphasis = canvas.rng.random()
    if emphasis < 0.4:
        label = canvas.bold
    elif emphasis < 0.65:
        value = replace(value, face="bold")
    indent = max(canvas.measure(name, label) for name, _ in pairs) + 12
    shrink = min((span - 2 * _PADDING) / (indent + max(canvas.measure(text, value) for _, text in pairs) + 8), 1)
    label, value = (replace(style, size=style.size * shrink) for style in (label, value))
    step = look.line + (6 if by_hand or look.details == "grid" else 1)
    top, bottom, indent = canvas.y, canvas.y + rows * step + 4, indent * shrink
    _details_frame(canvas, top, bottom, rows, [column * span + x for column in range(columns) for x in (0, indent)])
    for index, (name, text) in enumerate(pairs):
        x = canvas.left + index // rows * span + _PADDING
        baseline = top + 2 + (index % rows + 0.5) * step + label.size * 0.35
        if look.details == "inline":
            name += ":"
            indent = canvas.measure(name + " ", label)
        elif look.details != "grid":
            canvas.text(":", x + indent - 7 * shrink, baseline, label)
        canvas.text(name, x, baseline, label)
        if by_hand:
            canvas.handwrite(text, x + indent + 2, baseline, span - indent - 12)
        else:
            canvas.text(text, x + indent, baseline, value)
    canvas.y = bottom + look.line * 0.8


def _details_frame(canvas: Canvas, top: float, bottom: float, rows: int, dividers: list[float]) -> None:
    style, left, right = canvas.look.details, canvas.left, canvas.right
    if style == "shaded":
        canvas.rectangle(left, top, right, bottom, canvas.look.tint(0.1))
    if style in ("boxed", "grid"):
        canvas.frame(left, top, right, bottom)
    if style == "ruled":
        canvas.rule(left, top, right, top)
        canvas.rule(left, bottom, right, bottom)
    if style == "grid":
        for row in range(1, rows):
            level = top + 2 + (bottom - top - 4) * row / rows
            canvas.rule(left, level, right, level)
        for x in dividers:
            canvas.rule(left + x, top, left + x, bottom)


def table(
    canvas: Canvas,
    rows: Sequence[Sequence[Text]],
    aligns: Sequence[float],
    totals: Sequence[tuple[str, Text]] = (),
    bold_rows: Sequence[int] = (),
) -> None:
    """The first row is the head. Totals go under the last column; `bold_rows` counts on through them."""
    look, step = canvas.look, row_height(canvas)
    edges, shrink = _columns(canvas, rows, [text for _, text in totals])
    body = Type(look.values, look.size * shrink, look.ink)
    bold, top = replace(body, face="bold"), canvas.y
    for index, row in enumerate(rows):
        style = bold if index in bold_rows else body
        if index == 0:
            style = Type(look.body, body.size, WHITE if look.table_head == "solid" else look.ink, "bold")
            if look.table_head != "plain":
                fill = look.tint(1 if look.table_head == "solid" else 0.2)
                canvas.rectangle(canvas.left, canvas.y, canvas.right, canvas.y + step, fill)
        elif look.table == "zebra" and index % 2 == 0:
            canvas.rectangle(canvas.left, canvas.y, canvas.right, canvas.y + step, look.tint(0.09))
        if index < 2 or look.table in ("grid", "rows"):
            _table_rule(canvas)
        for text, align, left, right in zip(row, aligns, edges, edges[1:], strict=False):
            x = left + _PADDING + align * (right - left - 2 * _PADDING)
            canvas.text(text, x, canvas.y + step / 2 + body.size * 0.35, style, align)
        canvas.y += step
    _table_rule(canvas)
    for x in edges if look.table in ("grid", "columns") else ():
        canvas.rule(x, top, x, canvas.y)
    for index, (name, text) in enumerate(totals, len(rows)):
        style, baseline = bold if index in bold_rows else body, canvas.y + step / 2 + body.size * 0.35 + 1
        canvas.text(name, edges[-2] - _PADDING, baseline, style, 1)
        canvas.text(
            text,
            edges[-2] + _PADDING + aligns[-1] * (edges[-1] - edges[-2] - 2 * _PADDING),
            baseline,
            style,
            aligns[-1],
        )
        if look.table == "grid":
            canvas.frame(edges[-2], canvas.y, edges[-1], canvas.y + step)
        canvas.y += step
    canvas.y += look.line * 0.8


def _columns(canvas: Canvas, rows: Sequence[Sequence[Text]], under_last: list[Text]) -> tuple[list[float], float]:
    """The columns' edges, and the factor by which the type must shrink to fit them."""
    widest = replace(canvas.bold, family=canvas.look.values)
    columns = [list(column) for column in zip(*rows, strict=True)]
    columns[-1] += under_last
    needs = [
        max(canvas.measure(column[0], canvas.bold), *(canvas.measure(text, widest) for text in column))
        for column in columns
    ]
    available = canvas.width - 2 * _PADDING * len(needs)
    widths = (need * available / sum(needs) + 2 * _PADDING for need in needs)
    return list(accumulate(widths, initial=canvas.left)), min(available / sum(needs), 1)


def _table_rule(canvas: Canvas) -> None:
    dash, pitch = (3.5, 6) if canvas.look.table == "dashed" else (canvas.width, canvas.width)
    for index in range(int(canvas.width / pitch)):
        start = canvas.left + index * pitch
        canvas.rule(start, canvas.y, start + dash, canvas.y)
