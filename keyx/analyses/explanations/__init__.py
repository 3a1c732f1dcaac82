"""Why a phrase ranks where it does: α, the word graph, comparisons and the lesson."""
