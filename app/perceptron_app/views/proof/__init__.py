"""Whether the data is separable, with the proof."""
