"""The Qt application and the command line."""

import os

# Our matrices are small: waking more threads for one costs more than a whole frame.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
