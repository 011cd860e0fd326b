"""The run from end to end, and the controls that move through it."""
