"""Giving, taking and writing lessons."""
