"""Weight space: every (w₁, w₂) as a point, scored by errors or by loss, and the run as a path."""
