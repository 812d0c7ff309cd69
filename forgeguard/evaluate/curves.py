"""Precision against recall for each category, before and after tuning, as one SVG."""

import numpy as np

from forgeguard.evaluate.metrics import CategoryFigures
from forgeguard.evaluate.tuning import Ranking, Tuning
from forgeguard.results import Category

_SIDE, _PITCH, _MARGIN, _COLUMNS = 200, 280, 60, 3
_COLOURS = {"before": "#8a8a8a", "after": "#0b62c4"}
_MOST_STEPS = 300


def curves_svg(tuning: Tuning) -> str | None:
    """None where nothing is labelled as forged."""
    shown = [category for category, (before, _) in tuning.rankings.items() if len(before.truth_confidences)]
    if not shown:
        return None
    width, height = _PITCH * _COLUMNS + 20, _PITCH * -(-len(shown) // _COLUMNS) + _MARGIN
    key = " and ".join(f'<tspan fill="{colour}" font-weight="bold">{name}</tspan>' for name, colour in _COLOURS.items())
    panels = [
        f'<g transform="translate({_MARGIN + n % _COLUMNS * _PITCH} {_MARGIN + 15 + n // _COLUMNS * _PITCH})">'
        f"{_panel(category, tuning)}</g>"
        for n, category in enumerate(shown)
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
            'font-size="12"><rect width="100%" height="100%" fill="white"/>',
            f'<text x="{_MARGIN}" y="28" font-size="15">Precision and recall on held-out documents, {key} tuning. '
            "A dot marks the threshold.</text>",
            *panels,
            "</svg>\n",
        ]
    )


def curve(ranking: Ranking) -> list[tuple[float, float]]:
    """Recall and precision as the threshold falls."""
    levels = np.unique(ranking.confidences[ranking.confidences > 0])[::-1]
    if not len(levels):
        return []
    # Closely spaced among the surest, where the curve bends.
    levels = levels[np.unique(np.geomspace(1, len(levels), _MOST_STEPS).round().astype(int)) - 1]
    return [
        (float((ranking.truth_confidences >= level).mean()), float(ranking.right[ranking.confidences >= level].mean()))
        for level in levels
    ]


def _panel(category: Category, tuning: Tuning) -> str:
    parts = [f'<text y="-10" font-weight="bold">{category} {category.label}</text>']
    for share in (0, 0.5, 1):
        at = share * _SIDE
        parts += [
            f'<path d="M{at} 0V{_SIDE}M0 {at}H{_SIDE}" stroke="#ddd"/>',
            f'<text x="{at}" y="{_SIDE + 16}" text-anchor="middle">{share}</text>',
            f'<text x="-8" y="{_SIDE - at + 4}" text-anchor="end">{share}</text>',
        ]
    parts += [
        f'<text x="{_SIDE / 2}" y="{_SIDE + 32}" text-anchor="middle">recall</text>',
        f'<text transform="translate(-36 {_SIDE / 2}) rotate(-90)" text-anchor="middle">precision</text>',
    ]
    sides = zip(_COLOURS.values(), tuning.rankings[category], (tuning.before, tuning.after), strict=True)
    for colour, ranking, figures in sides:
        points = " ".join(f"{recall * _SIDE:.1f},{(1 - precision) * _SIDE:.1f}" for recall, precision in curve(ranking))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(_dot(figures.categories[category], colour))
    return "".join(parts)


def _dot(figures: CategoryFigures, colour: str) -> str:
    if not figures.recall or not figures.precision:
        return ""
    x, y = figures.recall.value * _SIDE, (1 - figures.precision.value) * _SIDE
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="{colour}" stroke="white"/>'
