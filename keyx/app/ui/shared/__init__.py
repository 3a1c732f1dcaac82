"""What several pages use: the visitor's state, the sidebar, dialogs and small widgets."""
