"""The cheap half of a page's scan: the strict vote, the vetoes, and one suspect for each edit."""

from dataclasses import dataclass, replace

from forgeguard.config import Config, FunnelConfig
from forgeguard.funnel.loose import Candidate, Vote
from forgeguard.funnel.strict import confidence, counted_votes
from forgeguard.funnel.survey import Survey
from forgeguard.geometry import Box
from forgeguard.results import Category

_SAME_EDIT = 0.5  # of the smaller box
_PAGE_WIDE = {Category.T5, Category.T6}  # a small edit inside one of these is a second edit


@dataclass(frozen=True)
class Suspect:
    category: Category
    confidence: float
    box: Box | None  # in the forensic copy's pixels
    source: Box | None
    votes: list[Vote]


@dataclass(frozen=True)
class Decision:
    suspects: list[Suspect]  # most confident first
    score: float  # the highest confidence, also of those that fell short


def decide(survey: Survey, config: Config) -> Decision:
    voted = []
    for category, settings in config.categories.items():
        for candidate in survey.candidates.get(category, []):
            if votes := counted_votes(candidate, settings):
                sureness = confidence(votes, settings, config.funnel)
                voted.append(suspect_of(category, candidate, votes, sureness, survey))
    voted = sorted((s for s in voted if not vetoed(s, survey, config.funnel)), key=lambda s: -s.confidence)
    sure = [s for s in voted if s.confidence and s.confidence >= config.categories[s.category].threshold]
    return Decision(_one_per_edit(_merged(sure, config.funnel)), voted[0].confidence if voted else 0.0)


def suspect_of(category: Category, candidate: Candidate, votes: list[Vote], sureness: float, survey: Survey) -> Suspect:
    box = None if category is Category.T8 else candidate.lead.box or survey.page_box
    sources = (vote.region.source for vote in votes if vote.region.source and category is Category.T1)
    return Suspect(category, sureness, box, next(sources, None), votes)


def vetoed(suspect: Suspect, survey: Survey, funnel: FunnelConfig) -> bool:
    if (box := suspect.box) is None:
        return False
    too_small = box.w < funnel.min_side and box.h < funnel.min_side
    in_margin = box.area - box.shared_area(survey.printed_box) > funnel.max_margin_share * survey.page_box.area
    return too_small or in_margin or not box.shared_area(survey.page_box)


def _merged(suspects: list[Suspect], funnel: FunnelConfig) -> list[Suspect]:
    """Within a category, near-identical boxes are merged and other overlapping ones give way to the surest."""
    kept: list[Suspect] = []
    for suspect in suspects:
        for index, surer in enumerate(kept):
            if surer.category is not suspect.category:
                continue
            if surer.box is None or suspect.box is None:
                break
            if (iou := surer.box.iou(suspect.box)) > funnel.merge_iou:
                kept[index] = replace(surer, box=Box.around((surer.box, suspect.box)))
            if iou > min(funnel.nms_iou, funnel.merge_iou):
                break
        else:
            kept.append(suspect)
    return kept


def _one_per_edit(suspects: list[Suspect]) -> list[Suspect]:
    kept: list[Suspect] = []
    # A copy with a known source explains the edit better than any trace that the paste left.
    for suspect in sorted(suspects, key=lambda s: s.source is None):
        if not any(same_edit(suspect, other) for other in kept):
            kept.append(suspect)
    return sorted(kept, key=lambda s: -s.confidence)


def same_edit(a: Suspect, b: Suspect) -> bool:
    if a.category is b.category:
        return False
    if a.box is None or b.box is None:
        return {a.category, b.category} == {Category.T8, Category.T9}
    return same_place(a.box, b.box, {a.category, b.category})


def same_place(a: Box, b: Box, categories: set[Category]) -> bool:
    return (a.iou(b) if categories & _PAGE_WIDE else a.overlap(b)) >= _SAME_EDIT
