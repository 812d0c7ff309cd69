import pytest

from forgeguard.report.guidance import guidance
from forgeguard.results import Category, Evidence
from forgeguard.signals import signal_names
from tests.support.reports import finding


def test_each_category_has_advice_of_its_own():
    assert len({guidance(finding(category)) for category in Category}) == len(Category)


@pytest.mark.parametrize(
    ("signal", "innocent"),
    [("ocr_content", "miscalculated"), ("pdf_content", "miscalculated"), ("pdf_revisions", "its own PDF")],
)
def test_evidence_from_outside_the_pixels_has_its_own_innocent_causes(signal, innocent):
    assert signal in signal_names()
    assert innocent in guidance(finding("T9", evidence=[Evidence(signal=signal, score=1)])).innocent
