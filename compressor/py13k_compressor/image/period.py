"""Find the size of an image's tiles or frames, at which the model looks to the left, above, and for a mirror image."""

import numpy as np
from numpy.typing import NDArray

from py13k_compressor.image.decode import HISTORY

PERIODS = range(3, 256)
USUAL_PERIOD = 16
MOST_PROBES = 4096
ROUND_BONUS = 1.6  # for a multiple of eight that divides the width, as most tiles do
LOYALTY = 30  # matches that another period needs beyond those of the last image's, to pay for its digits


def find_period(history: NDArray[np.uint32], count: int, width: int, last: int) -> int:
    """For the last `count` pixels. It counts the pixels at edges that recur along with two neighbours."""
    places = np.arange(len(history) - count, len(history))
    here, west, north = history[places], history[places - 1], history[places - width]
    edges = np.flatnonzero((here != west) | (here != north))
    stride = len(edges) // MOST_PROBES + 1
    edges = edges[::stride]
    places, here, west, north = places[edges], here[edges], west[edges], north[edges]

    def matches(others: NDArray[np.intp], side: int) -> NDArray[np.bool_]:
        found = history[np.array([others, others - side, others - width])]
        return np.asarray((found == np.array([here, west, north])[:, None]).all(0))

    periods = np.array([period for period in PERIODS if (period + 1) * width < HISTORY])[:, None]
    mirror = 2 * (edges % width) % periods + 1
    scores = matches(places - periods * width, 1).sum(1) + matches(places - periods, 1).sum(1) * (
        periods[:, 0] <= width
    )
    scores += (matches(places - mirror, -1) & (mirror > 1)).sum(1) * (periods[:, 0] <= 2 * width)
    scores = scores * np.where((periods[:, 0] % 8 == 0) & (width % periods[:, 0] == 0), ROUND_BONUS, 1)
    return int(periods[np.argmax(scores * stride + LOYALTY * (periods[:, 0] == last)), 0])
