"""Answers from live facts and pictures. Nothing here can move the vehicle."""
