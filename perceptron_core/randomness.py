"""One seed, and a separate stream for each use, so that changing one use leaves the rest alone."""

import numpy as np

# Append only: a position is part of a saved run.
_USES = ("data", "start", "order", "noise", "holdout")


def stream(seed: int, use: str) -> np.random.Generator:
    return np.random.default_rng([seed, _USES.index(use)])
