"""`report.html`: one file's verdict and evidence."""

import hashlib
import json
import math
from functools import lru_cache

import yaml

from forgeguard.report import wording
from forgeguard.report.guidance import guidance
from forgeguard.report.illustrate import Illustrations
from forgeguard.report.numbering import numbered
from forgeguard.report.web_page import web_page
from forgeguard.results import Report


def report_html(report: Report, pictures: Illustrations) -> bytes:
    config = _as_yaml(json.dumps(report.config))
    values = {
        "report": report,
        "verdict_name": wording.VERDICT_NAMES[report.verdict],
        "headline": wording.headline(report),
        "findings": numbered(report),
        "pictures": pictures,
        "several_pages": any(page.page > 1 for page in report.pages),
        "unchecked": wording.unchecked(report),
        "config": config,
        "config_hash": hashlib.sha256(config.encode()).hexdigest()[:12],
        "guidance": guidance,
        "percent": wording.percent,
    }
    return web_page("report", ["keys.js", "zoom.js", "decide.js"], values)


@lru_cache(maxsize=1)  # a batch has one config, and YAML is slow to write
def _as_yaml(config_json: str) -> str:
    """On one line, as `--config` reads it."""
    return yaml.safe_dump(json.loads(config_json), default_flow_style=True, allow_unicode=True, width=math.inf)
