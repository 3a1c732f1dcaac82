"""The view that a page begins with, or the offer to fit a corpus that has none yet."""

import streamlit as st

from keyx.app.ui.shared.fit_controls import fit_panel
from keyx.app.ui.shared.state import View, current_entry, view_of


def current_view() -> View:
    """The view of the chosen corpus. If that is not fitted yet, the page offers to fit it and ends here."""
    entry = current_entry()
    if (view := view_of(entry)) is None:
        st.info("This page needs the corpus's topics. It appears as soon as they are fitted.")
        fit_panel(entry)
        st.stop()
    return view
