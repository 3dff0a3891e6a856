"""Checks an installation, and names the cure for each fault."""
