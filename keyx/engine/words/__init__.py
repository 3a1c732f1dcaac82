"""Words, phrases, acronyms and the user's vocabulary, and when two spellings are the same.

There are two keys. `base_forms.base_key` joins a word's inflections and nothing else, and serves whatever a
user sees. `stems.stem_key` serves scoring against gold, the papers' walks and the tables of trained models.
"""
