"""Blind review: designing a study, and what its judgements say. Nothing here stores anything."""
