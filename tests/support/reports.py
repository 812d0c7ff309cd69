"""Reports for tests: a small printed page on disk, and findings placed on it by hand."""

import hashlib

import cv2
import numpy as np

from forgeguard.config import load_config
from forgeguard.geometry import Box
from forgeguard.results import Finding, PageReport, Report

WIDTH, HEIGHT = 600, 800
VALUE = Box(200, 178, 90, 28)
MARKUP = "<img src=x onerror=alert(1)></script><b>\"'&{{7*7}} बिल"


def grainy_page(seed=0, size=(WIDTH, HEIGHT)):
    grey = np.full(size[::-1], 232, np.uint8)
    for y in range(100, size[1] - 40, 50):
        cv2.putText(
            grey, "Room rent for 12 days 48000 paid", (40, y), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 30, 2, cv2.LINE_AA
        )
    noisy = cv2.GaussianBlur(grey, (0, 0), 1) + np.random.default_rng(seed).normal(0, 3, grey.shape)
    return cv2.cvtColor(noisy.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2RGB)


def saved_page(path, seed=0, size=(WIDTH, HEIGHT)):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", grainy_page(seed, size))[1].tobytes())
    return path


def finding(category="T2", box=VALUE, **fields):
    return Finding(**{"category": category, "box": box, "confidence": 0.8, "explanation": "It differs."} | fields)


def page_report(findings=(), number=1, size=(WIDTH, HEIGHT), origin="scan"):
    return PageReport(page=number, width=size[0], height=size[1], origin=origin, findings=list(findings))


def report_of(path, findings=(), **fields):
    pages = fields.pop("pages", [page_report(findings)])
    score = max((found.confidence for page in pages for found in page.findings), default=0.0)
    usual = {
        "file": str(path),
        "sha256": hashlib.sha256(path.read_bytes() if path.exists() else bytes(path)).hexdigest(),
        "verdict": "review" if score else "clear",
        "score": score,
        "pages": pages,
        "version": "1.2.3",
        "config": load_config().model_dump(mode="json"),
    }
    return Report(**usual | fields)
