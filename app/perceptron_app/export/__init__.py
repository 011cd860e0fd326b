"""Pictures, animations, tables and handouts."""
