"""Drawing, typing and pasting data of one's own."""
