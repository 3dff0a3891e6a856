"""Text to plan and plan to text, without a model."""
