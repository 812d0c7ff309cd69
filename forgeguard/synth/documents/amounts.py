"""Amounts as bills write them: in figures with lakh or thousand grouping, and in words."""

_ENGLISH = (
    "Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen Seventeen "
    "Eighteen Nineteen"
)
_TENS = "Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety"
_HINDI = (
    "शून्य एक दो तीन चार पाँच छह सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस "
    "बीस इक्कीस बाईस तेईस चौबीस पच्चीस छब्बीस सत्ताईस अट्ठाईस उनतीस "
    "तीस इकतीस बत्तीस तैंतीस चौंतीस पैंतीस छत्तीस सैंतीस अड़तीस उनतालीस "
    "चालीस इकतालीस बयालीस तैंतालीस चौवालीस पैंतालीस छियालीस सैंतालीस अड़तालीस उनचास "
    "पचास इक्यावन बावन तिरपन चौवन पचपन छप्पन सत्तावन अट्ठावन उनसठ "
    "साठ इकसठ बासठ तिरसठ चौंसठ पैंसठ छियासठ सड़सठ अड़सठ उनहत्तर "
    "सत्तर इकहत्तर बहत्तर तिहत्तर चौहत्तर पचहत्तर छिहत्तर सतहत्तर अठहत्तर उन्यासी "
    "अस्सी इक्यासी बयासी तिरासी चौरासी पचासी छियासी सत्तासी अट्ठासी नवासी "
    "नब्बे इक्यानवे बानवे तिरानवे चौरानवे पंचानवे छियानवे सत्तानवे अट्ठानवे निन्यानवे"
)
_SMALL = {
    "en": _ENGLISH.split() + [f"{ten} {one}".strip() for ten in _TENS.split() for one in ["", *_ENGLISH.split()[1:10]]],
    "hi": _HINDI.split(),
    "ko": list("영일이삼사오육칠팔구"),
}
_POWERS = {
    "en": {10**7: "Crore", 10**5: "Lakh", 1000: "Thousand", 100: "Hundred"},
    "hi": {10**7: "करोड़", 10**5: "लाख", 1000: "हज़ार", 100: "सौ"},
    "ko": {10**8: "억", 10**4: "만", 1000: "천", 100: "백", 10: "십"},
}
_PHRASES = {"en": "Rupees {} Only", "hi": "{} रुपये मात्र", "ko": "일금 {}원정"}


def in_words(amount: int, language: str) -> str:
    return _PHRASES[language].format(("" if language == "ko" else " ").join(_words(amount, language)))


def with_lakhs(amount: int) -> str:
    """1234567 as 12,34,567."""
    if amount < 100_000:
        return f"{amount:,}"
    lakhs, rest = divmod(amount, 100_000)
    head = str(lakhs)
    pairs = [head[max(end - 2, 0) : end] for end in range(len(head), 0, -2)]
    return f"{','.join(reversed(pairs))},{rest:06,}"


def _words(number: int, language: str) -> list[str]:
    for power, name in _POWERS[language].items():
        if number >= power:
            count, rest = divmod(number, power)
            return [*_words(count, language), name, *(_words(rest, language) if rest else [])]
    return [_SMALL[language][number]]
