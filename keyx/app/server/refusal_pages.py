"""The small pages that say why a request was refused."""

from html import escape
from typing import Literal

from starlette.responses import HTMLResponse

PRIVATE_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}

_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>keyx</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<body style="font: 1.05rem/1.6 system-ui, sans-serif; max-width: 34rem; margin: 18vh auto; padding: 0 1rem">
<h1 style="font-size: 1.5rem">{title}</h1><p>{text}</p>{form}</html>"""

_SECRET_FORM = """<details {open}><summary>I run this keyx</summary>
<p>Open the address that keyx printed when it started, or paste what follows “token=” in it.</p>
<form style="display: flex; flex-wrap: wrap; gap: 0.5rem"><label>Token
<input name="token" type="password" required style="font: inherit"></label>
<button style="font: inherit">Open keyx</button></form></details>"""


def notice(status: int, title: str, text: str, *, form: Literal["", "folded", "open"] = "") -> HTMLResponse:
    """A page that says why. The `form` for the token is folded where most who see it have none."""
    asking = _SECRET_FORM.format(open="open" if form == "open" else "") if form else ""
    page = _PAGE.format(title=escape(title), text=escape(text), form=asking)
    return HTMLResponse(page, status, PRIVATE_HEADERS)
