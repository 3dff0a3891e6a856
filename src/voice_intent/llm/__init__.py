"""The LLM service: its interface, providers and prompts, and the reading of its replies."""
