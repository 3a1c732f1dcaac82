"""Web pages: the article, without its menus, scripts and comments."""

import re
import warnings
from collections.abc import Iterator

from lxml import etree, html

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.formats.grids import GridLine, grid_table
from keyx.readers.formats.news import article_cells, bundle_table
from keyx.readers.formats.xml_trees import Element, text_of
from keyx.readers.raw_tables import RawTable, articles_table, one_document, small_part_notes
from keyx.readers.stages.column_roles import PROSE_WORDS
from keyx.readers.stages.markup import BLOCKS, with_exponent

# XHTML may close these as <title/>, where an HTML parser would take the rest of the page for their content.
_EMPTY_ELEMENT = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>")
_NOT_SHOWN = (
    "//script | //style | //template | //noscript | //svg | //nav | //annotation | //rt | //*[@hidden]"
    " | //a[@role='doc-noteref' or @role='doc-backlink'] | //sup[@class='reference']"
    " | //*[contains(translate(@style, ' ', ''), 'display:none')]"
)
_EUROPRESSE_PARTS = [
    f".//*[contains(@class, '{part}') or contains(@id, '{part}')]"
    for part in "docOcurrContainer DocPublicationName DocHeader lblNodoc ArticleVisu titreArticle".split()
]
_TELEGRAM_MESSAGES = "//div[@class='history']/div[starts-with(@class, 'message ')]//div[@class='text']"
SHORTEST_ARTICLE = 25  # In characters. For anything shorter, trafilatura takes the whole page.
_WORD_PROCESSOR = re.compile("Microsoft Word|LibreOffice|OpenOffice|pandoc|Cocoa HTML Writer")
_ARTICLE_BLOCKS = BLOCKS | {"head", "item", "row", "cell", "quote", "lb"}  # As trafilatura names them.

# trafilatura imports what it would download with, which keyx never asks of it.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def read(content: FileContent) -> Iterator[RawTable]:
    limits.check_size(content.size, limits.MARKUP_BYTES, "As HTML, its size")
    with parsing("HTML"):
        page = shown_page(content.text())
        if content.suffix in (".xls", ".csv"):
            yield _saved_table(page)
        elif messages := page.xpath(_TELEGRAM_MESSAGES):
            yield one_document("Telegram HTML", "\n\n".join(text_of(one, BLOCKS) for one in messages))
        else:
            yield _europresse_articles(page) or _article(page)


def shown_page(markup: str) -> Element:
    """The page's tree, less what a browser does not show and its navigation."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(_EMPTY_ELEMENT.sub("", markup).encode() + b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log):  # The parser stops there without a word.
        raise limits.too_deep()
    for element in page.xpath(_NOT_SHOWN):
        if element.tag not in ("html", "body"):
            element.drop_tree()
    for raised in page.iter("sup"):
        before = raised.xpath("string(preceding-sibling::node()[1])")
        raised.text = with_exponent(before, raised.text or "")
    return page


def _article(page: Element) -> RawTable:
    named = page.xpath(
        "//meta[@name='citation_title' or @property='og:title']/@content | //head/title/text()"
    )
    names = [" ".join(name.split()) for name in named]
    headings = list(filter(None, map(text_of, page.xpath("//article//h1 | //main//h1") or page.iter("h1"))))
    # A page's <title> adds the site's name to the heading, and the site's name may be a heading too.
    alike = [heading for heading in headings if any(heading.casefold() in name.casefold() for name in names)]
    title = max(alike, key=len) if alike else next(iter(names + headings), "")
    text = text_of(page.find("body"), BLOCKS)
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long()
    if bundle := bundle_table(text):
        return bundle
    sentences = {part for part in text.split("\n\n") if part != title and part.count(" ") >= PROSE_WORDS}
    # A document that was saved as HTML has no menus to leave out.
    if not _WORD_PROCESSOR.search(
        " ".join(page.xpath("//meta[translate(@name, 'G', 'g')='generator']/@content"))
    ):
        text = _main_text(page)
    text = "\n\n".join(part for part in text.split("\n\n") if part != title)
    remedy = "keyx looks for one article in a page. If it holds more, save it as text."
    return one_document("HTML", text, title, small_part_notes(len(text), sum(map(len, sentences)), remedy))


def _europresse_articles(page: Element) -> RawTable | None:
    """The articles of a page that Europresse exported, or None for any other page."""
    articles = []
    for article in page.xpath(f"//article[{_EUROPRESSE_PARTS[0]} or {_EUROPRESSE_PARTS[1]}]"):
        for notice in article.xpath(".//a[contains(., 'paru dans')]"):
            notice.drop_tree()
        text, publication, header, number, title, heading, section = (
            text_of(next(iter(article.xpath(path)), None), BLOCKS) for path in (*_EUROPRESSE_PARTS, "section")
        )
        dated = re.search(r"·(\d{4})(\d\d)(\d\d)·", number)
        date = "-".join(dated.groups()) if dated else header
        publication = publication.partition("\n")[0]
        articles.append(article_cells(title or heading, text or section, publication, date, number))
    return articles_table("Europresse", articles) if articles else None


def _main_text(page: Element) -> str:
    from trafilatura import bare_extraction
    from trafilatura.settings import Extractor

    for element in page.iter(*BLOCKS):  # Or the blocks of a short page are run together.
        element.tail = f"\n{element.tail or ''}"
    options = Extractor(output_format="python", comments=False)
    options.min_extracted_size = SHORTEST_ARTICLE
    found = bare_extraction(page, options=options)
    paragraphs = text_of(getattr(found, "body", None), _ARTICLE_BLOCKS).split("\n\n")
    return "\n\n".join(dict.fromkeys(paragraphs))  # It may give those of a short page twice.


def _saved_table(page: Element) -> RawTable:
    """The largest table of a page that a website passes off as a spreadsheet."""
    tables = [table.xpath("tr | */tr") for table in page.iter("table")]
    if not tables:
        raise KeyxError("It is a web page (HTML) without a table, despite its name. Download it again.")
    rows = enumerate(max(tables, key=len), 1)
    lines = [
        GridLine(f"row {n}", [text_of(cell, BLOCKS) for cell in row.xpath("td | th")]) for n, row in rows
    ]
    return grid_table("HTML table", lines)
