"""A suspect, told as a finding in the frame that a viewer shows."""

from forgeguard.detectors.details import details
from forgeguard.funnel.decide import Suspect
from forgeguard.funnel.survey import signal_of
from forgeguard.page import Page
from forgeguard.results import Details, Evidence, Finding


def finding(suspect: Suspect, page: Page) -> Finding:
    told: Details = {}
    for vote in reversed(suspect.votes):
        told |= {key: value for key, value in vote.region.details.items() if value is not None or key not in told}
    lead = suspect.votes[0].region
    # Where another signal supplied the old value, the examiner needs its reason too.
    witness = next((vote.region for vote in suspect.votes if vote.region.details.get("old")), lead)
    return Finding(
        category=suspect.category,
        confidence=round(suspect.confidence, 3),
        box=suspect.box and page.in_frame(suspect.box),
        source=suspect.source and page.in_frame(suspect.source),
        details=details(suspect.category, page, suspect.box, told),
        explanation=" ".join(dict.fromkeys((lead.seen, witness.seen))),
        evidence=[Evidence(signal=signal_of(v.voter), score=round(v.region.score, 2)) for v in suspect.votes],
    )
