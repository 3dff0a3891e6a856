"""Guides, the quiz and fault triage."""
