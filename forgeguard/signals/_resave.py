"""What one more JPEG save would change."""

import cv2

from forgeguard.errors import NotExamined
from forgeguard.geometry import Array

_LONGEST_SIDE = 65500


def resave_error(image: Array, quality: int) -> Array:
    """For a grey or BGR image."""
    if max(image.shape) > _LONGEST_SIDE:
        raise NotExamined(f"the page is over {_LONGEST_SIDE} pixels long, which JPEG comparisons cannot handle")
    data = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
    return cv2.absdiff(image, cv2.imdecode(data, cv2.IMREAD_UNCHANGED))
