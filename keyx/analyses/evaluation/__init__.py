"""Scores against gold keyphrases, with intervals, sweeps and the papers' tables."""
