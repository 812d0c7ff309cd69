import pytest

from forgeguard.errors import UsageError
from forgeguard.geometry import Box
from forgeguard.page.fields import find_fields
from forgeguard.page.ocr import TextWord
from forgeguard.page.values import kind_of


def typed(line):
    return [TextWord(text, Box(100 * n, 0, 90, 20), 0.9, 0) for n, text in enumerate(line.split())]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Patient Name: Asha Verma Age: 41", [("name", "Asha Verma")]),
        ("seen by Dr. R. Iyer on 14 March 2024", [("name", "Dr. R. Iyer"), ("date", "14 March 2024")]),
        ("Policy No.:LV/2024/778812 dated 14/03/2024.", [("id", "LV/2024/778812"), ("date", "14/03/2024.")]),
        ("Total Rs. 1,05,000.00 paid ₹500", [("amount", "Rs. 1,05,000.00"), ("amount", "₹500")]),
        ("रोगी का नाम: आशा वर्मा दिनांक १४/०३/२०२४", [("name", "आशा वर्मा"), ("date", "१४/०३/२०२४")]),
        ("कुल रु. १,०५,००० पॉलिसी संख्या ७७८८१२", [("amount", "रु. १,०५,०००"), ("id", "७७८८१२")]),
        ("the patient was seen on 3 days", []),
    ],
)
def test_fields_are_found_without_their_labels(line, expected):
    assert [(field.kind, field.text) for field in find_fields(typed(line))] == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Asha Verma", "name"),
        ("आशा वर्मा", "name"),
        ("31-Feb-24", "date"),
        ("१४ मार्च २०२४", "date"),
        ("2024-03-14", "date"),
        ("₹ 1,05,000/-", "amount"),
        ("४५०.००", "amount"),
        ("LV/2024/778812", "id"),
        ("9876543210", "id"),
        ("--", None),
    ],
)
def test_a_value_is_known_by_its_spelling(text, kind):
    assert kind_of(text) == kind


def test_a_configured_entity_model_adds_its_entities(tmp_path):
    import spacy

    model = spacy.blank("xx")
    model.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Kavya"}])
    model.to_disk(tmp_path)
    assert [field.text for field in find_fields(typed("Kavya paid 450.00"), str(tmp_path))] == ["Kavya", "450.00"]


def test_a_missing_entity_model_is_named():
    with pytest.raises(UsageError, match="entity_model.*no_such_model"):
        find_fields(typed("Kavya"), "no_such_model")
