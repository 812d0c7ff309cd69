from hypothesis import given, settings
from hypothesis import strategies as st

from forgeguard.config import CategoryConfig, Voter, load_config
from forgeguard.funnel.decide import decide
from forgeguard.funnel.loose import candidates
from forgeguard.funnel.survey import Survey
from forgeguard.geometry import Box
from forgeguard.results import Category
from forgeguard.signals import Region, Regions

PAGE = Box(0, 0, 1000, 1400)
WORD = Box(300, 400, 120, 30)
FIXED = Voter(weight=1, adaptive=False)
VOTE = CategoryConfig(bias=-6, voters={"a": FIXED, "b": FIXED})


def found(*scored, **fields):
    return Regions([Region(box, score, "Seen.", **fields) for box, score in scored])


def decided(by_category, profile="default", vote=VOTE, printed=PAGE):
    config = load_config(profile=profile).model_copy(update={"categories": dict.fromkeys(Category, vote)})
    gathered = {Category(c): candidates(signals, vote, config.funnel.loose_k) for c, signals in by_category.items()}
    return decide(Survey(gathered, PAGE, printed, []), config)


def test_one_decisive_signal_is_enough_and_weak_ones_must_agree():
    assert decided({"T2": {"a": found((WORD, 9))}}).suspects
    assert not decided({"T2": {"a": found((WORD, 4))}}).suspects
    assert decided({"T2": {"a": found((WORD, 4)), "b": found((WORD.moved(5, 2), 4))}}).suspects
    assert not decided({"T2": {"a": found((WORD, 4)), "b": found((WORD.moved(0, 300), 4))}}).suspects


def test_the_papers_vote_needs_two_signals_however_strong_one_is():
    assert not decided({"T2": {"a": found((WORD, 99))}}, "paper").suspects
    assert decided({"T2": {"a": found((WORD, 1)), "b": found((WORD, 1))}}, "paper").suspects


def test_an_adaptive_voter_counts_only_what_stands_out_from_its_page():
    vote = CategoryConfig(bias=-6, k=2, voters={"a": Voter(weight=1)})
    rows = [WORD.moved(0, 40 * row) for row in range(1, 20)]
    quiet = found((WORD, 9), *((box, 1) for box in rows))
    noisy = found((WORD, 9), *((box, 7 + row % 3) for row, box in enumerate(rows)))
    assert [s.box for s in decided({"T2": {"a": quiet}}, vote=vote).suspects] == [WORD]
    assert not decided({"T2": {"a": noisy}}, vote=vote).suspects


def test_a_clear_page_still_has_a_score_to_rank_it_by():
    assert 0 < decided({"T2": {"a": found((WORD, 2))}}).score < decided({"T2": {"a": found((WORD, 4))}}).score


def test_one_edit_is_one_finding_in_its_likeliest_category():
    suspects = decided({"T2": {"a": found((WORD, 8))}, "T9": {"a": found((WORD, 10))}}).suspects
    assert [s.category for s in suspects] == ["T9"]


def test_a_copy_with_a_source_wins_over_the_trace_of_its_paste():
    signals = {"T1": {"a": found((WORD, 8), source=WORD.moved(0, 200))}, "T2": {"a": found((WORD, 12))}}
    assert [s.category for s in decided(signals).suspects] == ["T1"]


def test_an_edit_inside_a_spliced_band_is_a_second_finding():
    signals = {"T5": {"a": found((Box(0, 300, 1000, 300), 9))}, "T2": {"a": found((WORD, 8))}}
    assert [s.category for s in decided(signals).suspects] == ["T5", "T2"]


def test_specks_and_blank_margins_are_vetoed():
    assert not decided({"T4": {"a": found((Box(10, 10, 4, 4), 20))}}).suspects
    assert not decided({"T4": {"a": found((Box(0, 700, 1000, 700), 20))}}, printed=Box(0, 0, 1000, 650)).suspects


boxes = st.builds(Box, st.integers(0, 200), st.integers(0, 200), st.integers(8, 150), st.integers(8, 150))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(boxes, st.floats(7, 12)), min_size=1, max_size=12))
def test_findings_of_a_category_never_overlap_much_and_the_surest_survives(scored):
    suspects = decided({"T2": {"a": found(*scored)}}).suspects
    assert all(a.box.iou(b.box) <= 0.4 for a in suspects for b in suspects if a is not b)
    assert suspects[0].votes[0].region.score == max(score for _, score in scored)
