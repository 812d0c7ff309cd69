from xml.etree import ElementTree

import numpy as np
import pytest

from forgeguard.errors import UsageError
from forgeguard.evaluate.ballots import Ballots
from forgeguard.evaluate.calibrate import reliability
from forgeguard.evaluate.curves import curves_svg
from forgeguard.evaluate.grid import Grid, load_grid, with_settings
from forgeguard.evaluate.metrics import figures
from forgeguard.evaluate.search import Search
from forgeguard.evaluate.tuning import Plan, folds, tune
from forgeguard.funnel.strict import confidence, counted_votes
from forgeguard.results import Category
from tests.support.labelled import made_up_cases, voting


@pytest.mark.parametrize("funnel", [{}, {"min_agreeing": 2}, {"vote": "agreement", "min_agreeing": 2}])
@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_arrays_vote_as_the_funnel_does(funnel, k):
    config = with_settings(voting(**funnel), Category.T2, {"k": k, "threshold": 0.2})
    cases, settings = made_up_cases(20, seed=k), config.categories[Category.T2]
    ballots = Ballots(cases, config)
    ballot = ballots.of[Category.T2]
    one_by_one = [confidence(counted_votes(e.candidate, settings), settings, config.funnel) for e in ballot.entries]
    assert ballot.confidences(config) == pytest.approx(one_by_one)
    assert [o.predicted for o in ballots.outcomes(config, np.ones(20))] == [c.outcome(config).predicted for c in cases]


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_the_point_that_trying_each_one_finds(seed):
    cases, start = made_up_cases(30, seed, (Category.T2,)), voting(["T2"])
    grid = Grid(k=[3], threshold=[0.7, 0.9], weight_factors=[0.3])
    search = Search(Ballots(cases, start), start, grid, np.ones(30, bool))
    ballot = search.ballots.of[Category.T2]
    ks, weights, thresholds = search.axes(ballot)

    def f1(config):
        outcomes = [case.outcome(config) for case in cases]
        return figures(outcomes).weighted_f1.value

    points = [
        with_settings(start, Category.T2, {"k": k, "threshold": t}, dict(zip(ballot.voters, row, strict=True)))
        for k in ks
        for row in weights
        for t in thresholds
    ]
    assert f1(search.best()) == max(map(f1, points))


def test_a_poor_config_gains_on_held_out_documents_and_a_tuned_one_does_not():
    first = tune(made_up_cases(100), voting(), Plan(folds=3))
    assert first.gain.low > 0.2
    assert first.after.weighted_f1.value > 0.65
    again = tune(made_up_cases(100, seed=1), first.config, Plan(folds=3))
    assert again.gain.low <= 0
    assert len(ElementTree.fromstring(curves_svg(first)).findall(".//{*}polyline")) == 4


def test_recall_is_sought_within_the_allowed_false_alarms():
    cases = made_up_cases(100)
    strict, lax = (tune(cases, voting(), Plan(max_false_alarms=rate, folds=2)).fitted for rate in (0.0, 0.3))
    assert strict.false_alarms.value == 0
    assert lax.false_alarms.value <= 0.3
    assert lax.weighted_recall.value > strict.weighted_recall.value > 0.3


def test_genuine_files_alone_raise_thresholds_just_far_enough():
    cases, start = made_up_cases(100, forged_share=0), voting()
    tuned = tune(cases, start, Plan(folds=2).checked([case.label for case in cases], start))
    assert tuned.before.false_alarms.value > 0.9
    assert 0.03 <= tuned.fitted.false_alarms.value <= 0.05
    assert tuned.config.categories[Category.T2].voters["telling"] == start.categories[Category.T2].voters["telling"]
    assert tuned.gain is None and curves_svg(tuned) is None


def test_calibrated_confidences_are_right_that_often_on_held_out_documents():
    start = voting(["T2", "T3", "T4"])
    tuned = tune(made_up_cases(700, places=3), start, Plan(calibrate=True, folds=2))
    after = [tuned.rankings[category][1] for category in (Category.T2, Category.T3)]
    bins = reliability(np.hstack([r.confidences for r in after]), np.hstack([r.right for r in after]))
    assert sum(b.findings * abs(b.right - b.confidence) for b in bins) / sum(b.findings for b in bins) < 0.05
    voters = tuned.config.categories[Category.T2].voters
    assert voters["telling"].weight > 2
    assert 0 < voters["idle"].weight < 0.4
    assert tuned.config.categories[Category.T4] == start.categories[Category.T4]


def test_a_source_document_lies_in_one_fold():
    fold = folds([case.label for case in made_up_cases(40)], 5)
    assert (fold[::2] == fold[1::2]).all()
    assert np.bincount(fold).tolist() == [8] * 5


def test_a_category_may_have_axes_of_its_own(tmp_path):
    (file := tmp_path / "grid.yaml").write_text("k: [7]\ncategories: {T2: {threshold: [0.3]}}")
    axes = load_grid(file).of(Category.T2)
    assert (axes.k, axes.threshold) == ([7], [0.3])


@pytest.mark.parametrize(
    ("text", "place"),
    [("categories: {T2: {threshold: [0.3, 30]}}", r"T2 > threshold\[1\]"), ("ks: [1]", "ks"), ("k: [1\n", "line")],
)
def test_a_mistake_in_a_grid_is_placed(tmp_path, text, place):
    (file := tmp_path / "grid.yaml").write_text(text)
    with pytest.raises(UsageError, match=place):
        load_grid(file)


def test_calibrating_leaves_a_check_that_never_voted_as_decisive_as_it_was():
    tuned = tune(made_up_cases(60), voting(), Plan(Grid(), calibrate=True)).config.categories[Category.T2]
    assert tuned.bias < -7
    assert 1 / (1 + np.exp(-tuned.bias - tuned.voters["absent"].weight)) > tuned.threshold
