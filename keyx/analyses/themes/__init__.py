"""A corpus's topics, and the documents of each."""
