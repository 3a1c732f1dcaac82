"""The Evaluate page: one file a tab, and what the tabs share."""
