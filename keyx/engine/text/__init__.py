"""Documents to tagged tokens."""
