from pathlib import Path

import pytest

from forgeguard.evaluate.labels import Label, Truth
from forgeguard.evaluate.matching import Prediction, pair
from forgeguard.evaluate.metrics import Outcome, evaluation, figures
from forgeguard.results import Category, Verdict

HERE, THERE = (0.1, 0.1, 0.2, 0.1), (0.6, 0.6, 0.2, 0.1)
T2, T3 = Category.T2, Category.T3


def outcome(name, labelled=None, found=(), verdict=None, score=0.0, **tags):
    label = Label(name, Path(name), (Truth(labelled, HERE, 1),) if labelled else (), tags)
    predicted = [Prediction(0.9, category, box, 1) for category, box in found]
    return Outcome(label, predicted, verdict or (Verdict.REVIEW if found else Verdict.CLEAR), score)


def test_figures_match_a_count_by_hand():
    result = figures(
        [
            outcome("hit", T2, [(T2, HERE)], score=0.9),
            outcome("missed", T2, score=0.1),
            outcome("wrong category", T3, [(T2, HERE)], score=0.9),
            outcome("false alarm", None, [(T2, THERE)], score=0.9),
            outcome("unreadable", None, verdict=Verdict.ERROR),
            outcome("clear"),
        ]
    )
    t2 = result.categories[T2]
    assert (t2.precision.value, t2.recall.value, t2.f1.value) == pytest.approx((1 / 3, 1 / 2, 2 / 5))
    assert result.weighted_f1.value == pytest.approx(0.10 * 0.4 / (0.10 + 0.15))
    assert result.any_category_f1.value == pytest.approx(4 / 6)
    assert (result.caught.value, result.false_alarms.value, result.auc) == pytest.approx((2 / 3, 2 / 3, 7 / 9))


def test_a_label_goes_to_the_surest_box_and_only_on_its_own_page():
    surest, second, elsewhere = Prediction(0.8, T2, HERE, 2), Prediction(0.6, T2, HERE, 2), Prediction(1, T2, HERE, 1)
    pairing = pair([second, elsewhere, surest], [Truth(T2, HERE, 2)])
    assert (pairing.hits, pairing.false, pairing.missed) == ([surest], [elsewhere, second], [])


def test_copies_of_one_document_do_not_narrow_an_interval():
    def width(document_of):
        files = [outcome(str(n), T2, [(T2, HERE)] * (n // 10 % 2), document=document_of(n)) for n in range(100)]
        f1 = figures(files).weighted_f1
        return f1.high - f1.low

    assert width(lambda n: str(n // 10)) > 2 * width(str)


def test_no_alarm_in_twenty_files_does_not_prove_a_rate_of_zero():
    result = figures([outcome(str(n)) for n in range(20)])
    assert (result.false_alarms.value, result.false_alarms.high) == pytest.approx((0, 0.161), abs=1e-3)
    assert result.weighted_f1 is None


def test_figures_split_by_tag():
    files = [outcome("a", T2, [(T2, HERE)], channel="scan"), outcome("b", T2, channel="chat"), outcome("c")]
    groups = evaluation(files, ["channel"]).by["channel"]
    assert {name: group.weighted_f1.value for name, group in groups.items()} == {"chat": 0, "scan": 1}
