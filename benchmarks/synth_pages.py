"""CPU time to make a page in each kind of capture, and to send a training crop through a channel."""

import argparse
import statistics
import time

import cv2
import numpy as np

from forgeguard.synth.capture import CAPTURES, make_page
from forgeguard.synth.channels import random_channel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=20, help="of each kind")
    pages = parser.parse_args().pages
    cv2.setNumThreads(1)
    rng = np.random.default_rng(0)
    for kind in CAPTURES:
        seconds = []
        for _ in range(pages):
            began = time.process_time()
            page = make_page(rng, kind)
            seconds.append(time.process_time() - began)
        print(f"{kind:8} mean {statistics.mean(seconds):.2f} s, slowest {max(seconds):.2f} s")
    crop, crops = page.file.pixels[:256, :256], 500
    began = time.process_time()
    for _ in range(crops):
        random_channel(rng).apply(crop)
    print(f"channel  mean {(time.process_time() - began) / crops * 1000:.1f} ms for a 256 px crop")


if __name__ == "__main__":
    main()
