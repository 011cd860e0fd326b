"""The Qt application and the command line."""

import os
import sys

# Our matrices are small: waking more threads for one costs more than a whole frame.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A frame hands the interpreter to background work many times, and waits this long to get it back.
sys.setswitchinterval(0.00005)
