"""The app's navigation. Start it with `keyx`."""

import streamlit as st

from keyx.app.server import application
from keyx.app.visitor import is_guest
from keyx.support.paths import APP_ROOT
from keyx.support.spare_time import SPARE_TIME

PAGES = (
    "Start",
    "Corpus",
    "Documents",
    "Topics",
    "Concepts",
    "Salience",
    "Graph",
    "Compare",
    "Correct",
    "Evaluate",
    "Review",
    "Learn",
)
# A page that is in no group stands in the bar by itself.
GROUPS = {
    "Themes": ("Topics", "Concepts"),
    "Methods": ("Salience", "Graph", "Compare", "Learn"),
    "Quality": ("Correct", "Evaluate", "Review"),
}
# Streamlit marks the current page in the bar, but not the group that holds it.
_CURRENT_GROUP = """<style>
[data-testid="stTopNav"] > :nth-child(%d) button { background: rgb(151 166 195 / 0.2); font-weight: 600; }
</style>"""


@SPARE_TIME.page()
def main() -> None:
    from keyx.app.ui.shared.shell import OWNERS_PAGES, show  # The server is up before this is loaded.

    hidden = OWNERS_PAGES if is_guest() else ()
    pages = {
        title: st.Page(
            APP_ROOT / "pages" / f"{title.lower()}.py",
            title=title,
            visibility="hidden" if title in hidden else "visible",
        )
        for title in PAGES
    }
    groups = {group: [pages.pop(title) for title in titles] for group, titles in GROUPS.items()}
    page = st.navigation({"": list(pages.values()), **groups}, position="top")
    for place, titles in enumerate(GROUPS.values(), len(pages) + 1):
        if page.title in titles:
            st.html(_CURRENT_GROUP % place)
    show(page)


app = application(main)
