"""Boolean functions: all sixteen of two inputs, and a truth table to edit."""
