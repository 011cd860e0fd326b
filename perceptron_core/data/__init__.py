"""Where the rows come from, and how they are prepared for training."""
