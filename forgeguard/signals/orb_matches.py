"""ORB keypoints that match others on the page. The score is the number that one RANSAC homography explains."""

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Regions
from forgeguard.signals._copies import LEAST_DISTANCE, copied_region, in_reading_order, moved_together
from forgeguard.signals._norms import Standouts

APPLIES_TO = CAPTURED

_KEYPOINTS = 5000
_INLIER_PIXELS = 3.0
_SEEN = "The corners of this print repeat, in the same arrangement, elsewhere on the page."


def measure(page: Page) -> Regions:
    if min(page.grey.shape) < 64:
        return Regions()
    keypoints, descriptors = cv2.ORB_create(_KEYPOINTS, nlevels=2).detectAndCompute(page.grey, None)
    if len(keypoints) < 8:
        return Regions()
    points = cv2.KeyPoint_convert(keypoints)
    _, nearest = cv2.batchDistance(descriptors, descriptors, cv2.CV_32S, normType=cv2.NORM_HAMMING, K=4)
    is_apart = np.linalg.norm(points[nearest] - points[:, None], axis=2) > LEAST_DISTANCE
    pairs = np.column_stack([np.arange(len(points)), nearest[np.arange(len(points)), is_apart.argmax(axis=1)]])
    pairs = np.unique(np.sort(pairs[is_apart.any(axis=1)], axis=1), axis=0)
    sources, copies = in_reading_order(points[pairs[:, 0]], points[pairs[:, 1]])
    regions = []
    for group in moved_together(sources, copies, slack=2 * _INLIER_PIXELS, least=5):
        if len(group) >= 5:
            homography, fits = cv2.findHomography(sources[group], copies[group], cv2.RANSAC, _INLIER_PIXELS)
            if homography is not None and len(inliers := group[fits.ravel() > 0]):
                regions.append(copied_region(sources[inliers], copies[inliers], 6, len(inliers), _SEEN))
    inlier_counts = [region.score for region in regions]
    return Standouts(regions, np.concatenate([inlier_counts, np.ones(len(pairs) - int(sum(inlier_counts)))]))
