"""Word graphs, and the walks on them."""
