"""Lessons are data: slides that each hold a scene and some words."""
