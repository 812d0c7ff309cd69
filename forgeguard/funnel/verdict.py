"""A file's verdict, from its findings and from what could not be examined."""

from collections.abc import Sequence

from forgeguard.config import FunnelConfig
from forgeguard.results import Finding, Verdict


def verdict(findings: Sequence[Finding], problems: Sequence[str], funnel: FunnelConfig) -> Verdict:
    if any(finding.confidence >= funnel.high_risk for finding in findings):
        return Verdict.HIGH_RISK
    if findings:
        return Verdict.REVIEW
    return Verdict.INCOMPLETE if problems else Verdict.CLEAR
