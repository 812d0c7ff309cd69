import datetime
import random

import pytest

from forgeguard.geometry import Box
from forgeguard.page.content import contradictions
from forgeguard.page.ocr import TextWord

ITEMS = """Service | Qty | Rate | Amount
Room rent | 3 | 2,500.00 | 7,500.00
Nursing | 4 | 410.50 | 1,642.00
Total bilirubin | 1 | 333.00 | 333.00
Oxygen | 2 | 1,137.25 | 2,274.50
"""  # 11,749.50


def check(text, **options):
    """Cells after the first are set flush right, and the last always in the same column."""
    words = []
    for line, row in enumerate(text.splitlines()):
        cells = [cell.strip() for cell in row.split("|")]
        for index, cell in enumerate(cells):
            x = 3000 - 400 * (len(cells) - 1 - index) - 20 * len(cell) if index else 0
            for word in cell.split():
                words.append(TextWord(word, Box(x, 60 * line, 20 * len(word), 40), 1.0, line))
                x += 20 * (len(word) + 1)
    return contradictions(words, **options)


def blamed(text, **options):
    return [(found.suspects[0].text, found.suspects[0].old) for found in check(text, **options) if found.decisive]


@pytest.mark.parametrize(
    "ending",
    [
        "Total | 11,749.50",
        "Total | 11,750.00",
        "Total | Rs. 11,749/-",
        "Sub Total | 11,749.50\nDiscount | 749.50\nCGST 9% | 990.00\nSGST 9% | 990.00\nGrand Total | 12,980.00",
        "Total | 11,749.50\nRound off | (0.50)\nLess advance | 5,000.00\nNet payable | 6,749.00",
        "Total | 11,749.50\nBalance due | 31,000.00",
        "Total incl. 5% GST | 12,336.98",
        "Total | 11,749.50\nGST included | 559.50\nGrand Total | 11,749.50",
        "Medicine returned | -240.00\nTotal | 11,509.50",
        "Staff scheme | -1,000.00\nTotal | 10,749.50",
        "Sub Total | 11,749.50\nGauze | 100.00\nSyringes | 57.00\nSub Total | 157.00\nGrand Total | 11,906.50",
        "Pharmacy | 157.00\nGauze | 100.00\nSyringes | 57.00\nTotal | 11,906.50",
        "Total | 13,749.50\nThis includes the previous balance of 2,000.00 in full",
        "Tablets | 10 | 95.00 | 15 | 63.33\nTotal | 11,812.83",
        "Total | 11,749.50\nRupees Eleven Thousand Seven Hundred Forty Nine and Fifty Paise Only",
        "Total | 11,749.50\nIn words: Rupees Elevn Thousand Seven Hundred Fifty Only",
    ],
)
def test_an_honest_bill_is_quiet(ending):
    assert blamed(ITEMS + ending) == []


def test_random_honest_bills_are_quiet_and_their_inflated_totals_are_not():
    chance = random.Random(0)
    for _ in range(150):
        lines = [(chance.randint(1, 9), chance.randint(1000, 900000) / 100) for _ in range(chance.randint(2, 12))]
        gross = sum(count * rate for count, rate in lines)
        discount = round(gross * chance.choice((0, 0.05, 0.1)), 2)
        tax = round((gross - discount) * chance.choice((0, 0.05, 0.18)), 2)
        text = "Item | Qty | Rate | Amount\n" + "".join(f"Care | {n} | {r:,.2f} | {n * r:,.2f}\n" for n, r in lines)
        text += f"Sub total | {gross:,.2f}\nDiscount | {discount:,.2f}\nTax | {tax:,.2f}\nGrand total | "
        payable = round(gross - discount + tax)
        assert blamed(f"{text}{payable:,.2f}") == []
        assert [new for new, _ in blamed(f"{text}{payable + 100000:,.2f}")] == [f"{payable + 100000:,.2f}"]


def test_an_inflated_total_is_blamed_with_the_true_sum():
    assert blamed(ITEMS + "Total | 41,749.50") == [("41,749.50", "11,749.50")]


def test_a_changed_line_is_blamed_and_not_the_total_below_it():
    assert set(blamed(ITEMS.replace("1,642.00", "7,642.00") + "Total | 11,749.50")) == {("7,642.00", "1,642.00")}


def test_a_decimal_comma_is_understood():
    european = (ITEMS + "Total | 41,749.50").translate(str.maketrans(",.", ".,"))
    assert blamed(european) == [("41.749,50", "11.749,50")]


def test_a_total_on_a_later_page_may_include_earlier_pages_unless_their_sum_is_brought_forward():
    assert blamed(ITEMS + "Total | 41,749.50", first_page=False) == []
    assert blamed(ITEMS + "Brought forward | 30,000.00\nTotal | 41,749.50", first_page=False) == []
    assert blamed(ITEMS + "Brought forward | 3,000.00\nTotal | 41,749.50", first_page=False) != []


@pytest.mark.parametrize(
    ("spelled", "value"),
    [
        ("Rupees One Lakh Twenty-Five Thousand Only", "1,25,000"),
        ("Amount in words: Two Crore Five Lacs and Ten only", "2,05,00,010"),
        ("INR Twelve Hundred Rupees and\nFifty Paise Only", "1,200.50"),
        ("रुपये एक लाख पच्चीस हज़ार पाँच सौ निन्यानवे मात्र", "1,25,599"),
        ("일금 일십이만삼천오백원정", "1,23,500"),
    ],
)
def test_the_amount_in_words_gives_the_old_figure(spelled, value):
    assert blamed(f"Total | {value}\n{spelled}") == []
    assert blamed(f"Total | 9,87,654\n{spelled}") == [("9,87,654", value)]


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Date: 31/04/2024", ["31/04/2024"]),
        ("Seen on 29 Feb 2023", ["29 Feb 2023"]),
        ("Date: 29/02/2024 Date: 04/30/2024 Bill no 45/13/2024 DOB 00/00/0000", []),
        ("Date of Admission: 18/03/2024\nDate of Discharge: 15/03/2024", ["15/03/2024"]),
        ("Admitted: 03/10/2024\nDischarged: 04/02/2024", []),  # March to April, month first
        ("Date: 25/10/2024 DOA 03/10/2024 DOD 04/02/2024", ["04/02/2024"]),
        ("Admission: 18/03/2024\nLast discharge: 15/03/2023", []),
        ("GSTIN 27AAPFU0939F1ZV", []),
        ("GSTIN:27AAPFU0989F1ZV", ["27AAPFU0989F1ZV"]),
    ],
)
def test_dates_and_check_characters(text, wrong):
    assert [new for new, _ in blamed(text)] == wrong


def test_a_schemes_first_day_is_off_by_default_and_never_applies_to_a_birth():
    text = "Date of Birth: 02/05/1961\nBill date: 14/06/2016"
    assert blamed(text) == []
    assert blamed(text, earliest_date=datetime.date(2018, 9, 23)) == [("14/06/2016", None)]
