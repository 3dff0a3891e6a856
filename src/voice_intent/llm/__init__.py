"""Language model services."""
