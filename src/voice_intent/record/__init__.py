"""The flight record: writing it, reading it, and what is made from it."""
