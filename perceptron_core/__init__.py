"""Data, learning rules, recorded runs and geometry. No Qt."""
