"""Reading the links of a MediaWiki XML dump, one page at a time."""

import html
import re
from collections.abc import Iterator, Set
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from keyx.engine.knowledge.link_graph import LinkGraph, page_title

_NOT_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<nowiki>.*?(?:</nowiki>|\Z)", re.DOTALL)
# No bracket inside, so that a link in a picture's caption is found.
_LINK = re.compile(r"\[\[([^\[\]|{}<>\n]+)(?:\|([^\[\]]*))?\]\]")
# A dump lists its own namespaces, but neither these aliases nor other wikis ("fr:", "wikt:").
_ALIASES = {
    "category",
    "file",
    "image",
    "media",
    "project",
    "special",
    "template",
    "wikt",
    "wiktionary",
    "wp",
}
_OTHER_WIKI = re.compile(r"[a-z-]+:\S")


def article_links(markup: str, namespaces: Set[str]) -> Iterator[tuple[str, str]]:
    """The target and the anchor text, if it has its own, of each link to an article."""
    for written, anchor in _LINK.findall(_NOT_MARKUP.sub("", markup)):
        written = html.unescape(written).lstrip(": ")
        prefix, colon, _ = written.partition(":")
        if colon and (page_title(prefix).lower() in namespaces or _OTHER_WIKI.match(written)):
            continue
        if target := page_title(written):
            yield target, " ".join(html.unescape(anchor).split())


def read_dump(file: IO[bytes], graph: LinkGraph) -> None:
    namespaces = set(_ALIASES)
    events = iterparse(file, events=("start", "end"))
    _, root = next(events)
    for event, element in events:
        tag = element.tag.rpartition("}")[2] if event == "end" else None
        if tag == "siteinfo":
            namespaces |= {name.text.lower() for name in element.iterfind(".//{*}namespace") if name.text}
            if (site := element.findtext("{*}sitename")) and (edition := element.findtext("{*}dbname")):
                graph.name = f"{site} ({edition})"
        elif tag == "page":
            if element.findtext("{*}ns", "0") == "0":
                _add_page(element, namespaces, graph)
            root.clear()


def _add_page(page: Element, namespaces: Set[str], graph: LinkGraph) -> None:
    title = page_title(page.findtext("{*}title", ""))
    if (redirect := page.find("{*}redirect")) is not None:
        graph.add_redirect(title, page_title(redirect.get("title", title)))
        return
    graph.add_page(title)
    for latest in page.findall("{*}revision")[-1:]:
        for target, anchor in dict.fromkeys(article_links(latest.findtext("{*}text", ""), namespaces)):
            graph.add_link(title, target, anchor)
