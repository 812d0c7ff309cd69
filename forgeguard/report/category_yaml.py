"""One YAML list of boxes for each category that has findings on a page."""

from dataclasses import asdict

import yaml

from forgeguard.results import Category, Details, Report

_EXTRA_KEYS = {
    Category.T3: ("type",),
    Category.T4: ("type",),
    Category.T5: ("type", "header_source", "body_source"),
    Category.T7: ("stretch_factor",),
    Category.T9: ("type", "new", "old"),
}


class _Dumper(yaml.SafeDumper):
    """Quotes what was read off the page: YAML readers differ on whether a bare 0089 or 1e3 is text."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style='"')


class _Quoted(str):
    pass


_Dumper.add_representer(_Quoted, _Dumper.represent_text)


def category_files(report: Report) -> dict[str, bytes]:
    """By path within the report's folder."""
    entries: dict[str, list[Details]] = {}
    for page in report.pages:
        for finding in page.findings:
            if finding.box is None:
                continue
            told = {key: finding.details.get(key) for key in _EXTRA_KEYS.get(finding.category, ())}
            extra = {k: _Quoted(v) if k in ("new", "old") and isinstance(v, str) else v for k, v in told.items()}
            entries.setdefault(f"page-{page.page}/{finding.category}.yaml", []).extend(
                asdict(box) | extra for box in (finding.box, finding.source) if box
            )
    return {
        name: yaml.dump(boxes, Dumper=_Dumper, allow_unicode=True, encoding="utf-8") for name, boxes in entries.items()
    }
