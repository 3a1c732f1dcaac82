"""Errors that spoil one part of the page and leave the rest, where the remedy may be."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from keyx.app.ui.shared.widgets import plain
from keyx.errors import KeyxError


@contextmanager
def errors_in_place() -> Iterator[None]:
    try:
        yield
    except KeyxError as error:
        st.error(plain(str(error)))
