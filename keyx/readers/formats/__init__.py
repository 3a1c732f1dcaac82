"""The readers of each format or family of formats. `format_detection` chooses among them."""
