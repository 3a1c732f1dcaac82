"""From documents to ranked keyphrases. It knows nothing of files, storage or the app."""
