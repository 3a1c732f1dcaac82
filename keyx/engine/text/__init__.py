"""Documents to tokens, candidate words and candidate phrases."""
