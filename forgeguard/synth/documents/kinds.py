"""The content of each kind of document, between its title and its signatures."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from forgeguard.synth.chance import between, pick, pick_some
from forgeguard.synth.documents.amounts import in_words
from forgeguard.synth.documents.blocks import details, heading, paragraph, room, section, table
from forgeguard.synth.documents.canvas import Canvas
from forgeguard.synth.documents.look import A4, A5, LETTER, TILL_ROLL
from forgeguard.synth.documents.wording import Text, Value, Wording

# The unit and normal range of each of the phrase books' `tests`, in their order.
_RANGES = (
    *(("g/dL", 12, 16), ("10^3/uL", 4, 11), ("10^3/uL", 150, 450), ("mg/dL", 70, 100), ("mg/dL", 0.6, 1.3)),
    *(("mg/dL", 15, 45), ("mg/dL", 0.2, 1.2), ("mmol/L", 135, 145), ("mmol/L", 3.5, 5.1), ("mg/dL", 125, 200)),
    *(
        ("mg/dL", 50, 150),
        ("g/dL", 3.5, 5.2),
        ("mg/dL", 3.4, 7),
        ("mg/dL", 8.6, 10.2),
        ("U/L", 7, 45),
        ("mIU/L", 0.4, 4.2),
    ),
)
_DOSES = ("1-0-1", "1-1-1", "0-0-1", "1-0-0", "0-1-0")


def _patient(canvas: Canvas, words: Wording, number: str, stayed: bool, by_hand: bool) -> None:
    rng, say = canvas.rng, words.say
    optional: list[tuple[str, Text]] = [
        (say("age"), f"{between(rng, 18, 84)} / {say('sex')}"),
        (say("record"), words.identifier()),
        (say("doctor"), words.doctor()),
        (say("policy"), words.identifier()),
        (say("guardian"), words.person()),
    ]
    pairs = [(say("patient"), words.person()), *pick_some(rng, optional, between(rng, 2, 5))]
    pairs += [(say(number), words.identifier()), (say("date"), words.date())]
    if stayed:
        pairs += [(say("admitted"), words.date(between(rng, 2, 12))), (say("discharged"), words.date())]
        pairs += [(say("ward"), f"{pick(rng, 'ABCD')}-{words.digits(3)}")] * between(rng, 0, 1)
    details(canvas, pairs, by_hand)


def _bill(canvas: Canvas, words: Wording, by_hand: bool) -> None:
    rng, say, wide = canvas.rng, words.say, canvas.width > 300
    _patient(canvas, words, "serial", wide and rng.random() < 0.7, by_hand)
    rows: list[list[Text]] = [[say(key) for key in ("row", "item", "quantity", "rate", "amount")]]
    total = 0
    for number, charge in enumerate(words.some("charges", max(min(between(rng, 5, 22), room(canvas) - 9), 2)), 1):
        quantity = pick(rng, (1, 1, 1, 2, 3, between(rng, 2, 9)))
        rate = between(rng, 12, 480) * pick(rng, (1, 5, 10, 25)) * (10 if words.language == "ko" else 1)
        rows.append([str(number), charge, str(quantity), words.money(rate), words.money(quantity * rate)])
        total += quantity * rate
    totals: list[tuple[str, Text]] = []
    for key, sign in pick_some(rng, (("discount", -1), ("tax", 1)), between(rng, 0, 2)):
        change = total * pick(rng, (2, 5, 10, 12)) // 100
        totals = [
            *(totals or [(say("subtotal"), words.money(words.worked_out(total)))]),
            (say(key), words.money(change)),
        ]
        total += sign * change
    totals.append((say("total"), words.money(words.worked_out(total), with_currency=True)))
    bold_rows = [len(rows) + len(totals) - 1]
    if rng.random() < 0.4:
        paid = int(total * rng.uniform(0.2, 0.8)) // 100 * 100
        totals += [(say("paid"), words.money(paid)), (say("balance"), words.money(words.worked_out(total - paid)))]
    first = 0 if wide and rng.random() < 0.75 else 1
    table(canvas, [row[first:] for row in rows], (0.5, 0, pick(rng, (0.5, 1)), 1, 1)[first:], totals, bold_rows)
    if rng.random() < 0.85:
        style = replace(canvas.body, face=pick(rng, ("regular", "bold", "italic")))
        paragraph(canvas, f"{say('in_words')}: {in_words(total, words.language)}", style)
    section(canvas, say("remarks"), words.sentences("terms", 2, 5))


def _medicines(canvas: Canvas, words: Wording, most: int) -> None:
    rng = canvas.rng
    names = words.some("medicines", max(min(between(rng, 3, most), room(canvas) - 2), 0))
    rows = [[str(row), name, pick(rng, _DOSES), str(between(rng, 3, 30))] for row, name in enumerate(names, 1)]
    if rows:
        table(canvas, [[words.say(key) for key in ("row", "medicine", "dose", "days")], *rows], (0.5, 0, 0.5, 0.5))


def _discharge(canvas: Canvas, words: Wording, by_hand: bool) -> None:
    _patient(canvas, words, "reference", True, by_hand)
    section(canvas, words.say("diagnosis"), words.say("diagnoses"))
    section(canvas, words.say("history"), words.sentences("clinical", 3, 6))
    section(canvas, words.say("course"), words.sentences("clinical", 4, 9))
    _medicines(canvas, words, 6)
    section(canvas, words.say("advice"), words.sentences("advices", 2, 5))


def _lab(canvas: Canvas, words: Wording, by_hand: bool) -> None:
    rng = canvas.rng
    _patient(canvas, words, "reference", False, by_hand)
    rows, abnormal = [[words.say(key) for key in ("test", "result", "unit", "range")]], []
    tests = list(zip(words.phrases["tests"], _RANGES, strict=True))
    for name, (unit, low, high) in pick_some(rng, tests, max(min(between(rng, 7, 16), room(canvas) - 2), 2)):
        result = round(low + (high - low) * rng.uniform(-0.15, 1.25), 1)
        if not low <= result <= high:
            abnormal.append(len(rows))
        rows.append([name, str(result), unit, f"{low} - {high}"])
    table(canvas, rows, (0, pick(rng, (0, 0.5, 1)), 0.5, pick(rng, (0, 0.5))), bold_rows=abnormal)
    section(canvas, words.say("remarks"), f"{words.sentences('advices', 1, 3)} {words.sentences('terms', 1, 3)}")


def _imaging(canvas: Canvas, words: Wording, by_hand: bool) -> None:
    _patient(canvas, words, "reference", False, by_hand)
    section(canvas, words.say("history"), words.sentences("clinical", 1, 3))
    section(canvas, words.say("findings"), words.sentences("radiology", 4, 8))
    for _ in range(between(canvas.rng, 1, 3)):
        paragraph(canvas, words.sentences("radiology", 2, 5), canvas.body)
    if room(canvas) > 3:
        heading(canvas, words.say("impression"))
        paragraph(canvas, words.sentences("radiology", 1, 2), canvas.bold)
    section(canvas, words.say("advice"), words.sentences("advices", 1, 3))


def _prescription(canvas: Canvas, words: Wording, by_hand: bool) -> None:
    rng = canvas.rng
    _patient(canvas, words, "reference", False, by_hand)
    section(canvas, words.say("diagnosis"), words.say("diagnoses"))
    canvas.line("Rx", replace(canvas.bold, size=canvas.look.size * 1.9))
    if by_hand:
        for name in Wording(rng, "en").some("medicines", min(between(rng, 3, 7), max(room(canvas) // 2, 1))):
            canvas.y += canvas.look.line * rng.uniform(1.6, 2)
            line = f"{name}   {pick(rng, _DOSES)}  x {between(rng, 3, 15)} days"
            canvas.handwrite(line, canvas.left + rng.uniform(10, 28), canvas.y, canvas.width - 40)
        canvas.y += canvas.look.line * 1.5
    else:
        _medicines(canvas, words, 9)
    section(canvas, words.say("advice"), words.sentences("advices", 2, 5))


def _transcript(canvas: Canvas, words: Wording, by_hand: bool) -> None:
    rng, say = canvas.rng, words.say
    pairs = [(say("student"), words.person()), (say("guardian"), words.person())]
    pairs += [(say("born"), words.date(between(rng, 6500, 9000))), (say("roll"), words.identifier())]
    details(canvas, [*pairs, (say("reference"), words.identifier()), (say("date"), words.date())], by_hand)
    paragraph(canvas, words.sentences("certifies", 2, 4), replace(canvas.body, face=pick(rng, ("regular", "italic"))))
    rows: list[list[Text]] = [[say(key) for key in ("row", "subject", "grade", "maximum", "marks")]]
    total = 0
    for subject in words.some("subjects", max(min(between(rng, 6, 13), room(canvas) - 3), 2)):
        marks = between(rng, 41, 99)
        grade = ("D", "C", "B", "B+", "A", "A+")[marks // 10 - 4]
        rows.append([words.digits(3), subject, grade, "100", Value(str(marks), "amount")])
        total += marks
    overall = (say("overall"), Value(str(words.worked_out(total)), "amount"))
    table(canvas, rows, (0.5, 0, 0.5, 0.5, pick(rng, (0.5, 1))), [overall], [len(rows)])


@dataclass(frozen=True)
class Kind:
    write: Callable[[Canvas, Wording, bool], None]  # the flag says that the blanks are filled in by hand
    issuer: str = "hospital"
    signer: str = "signatory"
    papers: tuple[tuple[float, float], ...] = (A4, A4, A4, LETTER)
    handwritten: float = 0.08  # the share of such documents that are filled in by hand
    bordered: float = 0.05


KINDS = {
    "discharge": Kind(_discharge),
    "lab": Kind(_lab, issuer="laboratory"),
    "imaging": Kind(_imaging, issuer="laboratory"),
    "bill": Kind(_bill, papers=(A4, A4, A4, A4, LETTER, A5, TILL_ROLL), handwritten=0.15),
    "prescription": Kind(_prescription, papers=(A4, A5, A5), handwritten=0.6),
    "transcript": Kind(_transcript, issuer="college", signer="registrar", bordered=0.75),
}
