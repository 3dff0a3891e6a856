"""Named global positions."""
