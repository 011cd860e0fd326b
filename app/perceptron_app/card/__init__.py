"""The arithmetic beside the picture."""
