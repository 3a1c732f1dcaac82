"""Adapting the learned ranker to a user's labels."""
