"""A corpus as documents to search, sort and read."""
