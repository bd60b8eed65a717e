# pyloudnorm has no types of its own. This is the part of it that studio.py uses.

import numpy as np
from numpy.typing import NDArray

class Meter:
    def __init__(self, rate: int, *, block_size: float = ...) -> None: ...
    def integrated_loudness(self, data: NDArray[np.float64]) -> float: ...
