"""Guests: the owner's dialog that makes and revokes their links, and what a guest is told."""

from collections.abc import Mapping

import streamlit as st

from keyx.app.ui.shared import state
from keyx.app.ui.shared.widgets import copyable_link, errors_in_place, link_origins, plain
from keyx.app.visitor import visitors_home, visitors_workspace
from keyx.storage.workspace import SAMPLE, guest_limits
from keyx.storage.workspace.guest_links import GUEST_PREFIX, GuestLink, GuestLinks

_CODE_PIXELS = 440


@st.dialog("Invite a class", width="large")
def invite() -> None:
    names = {entry.id: entry.name for entry in visitors_workspace().corpora.entries()}
    code, choices = st.columns([_CODE_PIXELS, 500], gap="large")
    with choices:
        st.markdown(
            "Guests explore the sample, and the ids, titles, texts and keywords of the corpora that "
            "you choose. They can change nothing of yours, and see none of your other corpora or studies."
        )
        chosen = st.multiselect("Corpora", list(names), [state.current_entry().id], names.__getitem__)
        with errors_in_place():
            columns = {id_: _column_picker(id_, names[id_]) for id_ in chosen if id_ != SAMPLE}
            if st.button("Make a link", type="primary", disabled=not chosen):
                st.session_state["projected"] = GuestLinks(visitors_home()).create(chosen, columns).id
        links = GuestLinks(visitors_home()).entries()
        shown = next((one for one in links if one.id == st.session_state.get("projected")), None)
        shown = shown or next(iter(links), None)
        for link in links:
            _row(link, names, is_shown=link is shown)
        if links:
            st.caption(
                "A link outlasts a restart. Revoking it shuts its guests out, and deletes their texts."
            )
    with code:
        _projected(shown)


def _column_picker(corpus_id: str, name: str) -> list[str]:
    """Draw the choice of the corpus's other columns that guests get. It begins with none."""
    if not (columns := visitors_workspace().corpora.columns(corpus_id)):
        return []
    return st.multiselect(
        f"Other columns of “{plain(name)}” to share",
        columns,
        key=f"shared-columns:{corpus_id}",
        placeholder="None, so guests get no trends or groups",
        help="Guests can read and download these. Trends need a date, and Two groups a column.",
    )


def _row(link: GuestLink, names: Mapping[str, str], *, is_shown: bool) -> None:
    corpora = ", ".join(names.get(id_, "a deleted corpus") for id_ in link.corpora)
    columns = list(dict.fromkeys(name for shared in link.columns.values() for name in shared))
    facts = f"made {link.created[:10]} · other columns: {', '.join(columns) or 'none'}"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(corpora)}**  \n:small[:gray[{plain(facts)}]]", width="stretch")
        show = {"projected": link.id}
        label = "Shown" if is_shown else "Show"
        st.button(label, f"show:{link.id}", on_click=st.session_state.update, kwargs=show, disabled=is_shown)
        if st.button("Revoke", f"revoke:{link.id}"):
            GuestLinks(visitors_home()).revoke(link.id)
            st.rerun(scope="fragment")


def _projected(link: GuestLink | None) -> None:
    import segno

    shared, own = link_origins()
    if not shared:
        st.warning(
            "Only this computer can reach keyx now. For a class, start it with "
            "`keyx --host 0.0.0.0 --port 8501`, and come back here for the code."
        )
    elif link is None:
        st.info("Make a link, and its QR code appears here.")
    if link:
        address = (shared or own) + GUEST_PREFIX + link.token
        if shared:
            picture = segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)
            style = f"display:block;width:min(100%,{_CODE_PIXELS}px,60vh);margin:auto;border-radius:0.5rem"
            st.html(f'<img alt="QR code of the guest link" src="{picture}" style="{style}">')
        copyable_link("guest-link", address, "guests")


def guests_note() -> None:
    """Tell a guest what is theirs, and the limits."""
    with st.popover("You are a guest", icon=":material/school:", width="stretch"):
        st.markdown(
            "Your settings and texts are yours alone. They outlast a refresh, but are deleted when keyx "
            "stops, when your link is revoked, or after a day away. Take away what you want to keep. "
            "You can have:\n"
            f"- texts of up to {guest_limits.TEXT_CHARACTERS:,} characters\n"
            f"- {guest_limits.CORPORA} corpora of up to {guest_limits.DOCUMENTS:,} documents and "
            f"{guest_limits.CORPUS_CHARACTERS:,} characters\n"
            f"- {guest_limits.FILE_MB} MB of files a corpus, and {guest_limits.UPLOADED_MB} MB in all\n"
            f"- one fit or other long task at a time, of up to {guest_limits.JOB_SECONDS} seconds\n"
            f"- {guest_limits.TABS} tabs"
        )
