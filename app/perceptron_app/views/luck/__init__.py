"""The same experiment over many seeds or learning rates."""
