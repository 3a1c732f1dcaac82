"""Tokens to a topic model, whichever engine fits it."""
