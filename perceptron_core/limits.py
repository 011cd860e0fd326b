"""The largest inputs accepted. Anything past these is refused before memory is spent on it."""

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_FILE_BYTES = 200_000_000
MAX_STEPS = 100_000_000
MAX_COPIED_CELLS = 2_000_000
# A feature, times a weight made of features and a rate, must stay well inside a float's range.
LARGEST_NUMBER = 1e60
SMALLEST_NUMBER = 1e-60
