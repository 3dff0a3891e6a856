"""The flight intent schema and the PX4 context."""
