"""The voice-intent command."""
