"""Removing copyright notices and placeholders from abstracts."""

import re

TAIL_CHARACTERS = 1_200
_YEAR = r"(?:19|20)\d\d\b"
_NAME = r"(?:[A-Z&][\w.,&'’+/()-]*|of|for|and|the|by|de) "  # A word of a publisher's name.
_SIGN = r"(?:©|Ⓒ|ⓒ|\[[Cc]opyright\]|\((?:[Cc]opyright)\)(?= ?\d))"
_DATED = rf"{_YEAR}(?= ?[,.]? ?(?:[A-Z]|by\b|the\b|$))"
_COPYRIGHT = r"(?:Crown )?(?:Copyright|COPYRIGHT):? ?"
_PUBLISHERS = r"Elsevier|Oxford Univ|Cambridge Univ|Wolters|John Wiley|Wiley|Springer|AIP|IOP|(?:the )?BMJ"
_COMPANY = r"(?:Ltd|Inc|LLC|GmbH|Limited|Press|Publishing|B\.V)\b"
_OPENINGS = (
    rf"(?:{_COPYRIGHT}|This article is protected by Copyright ?)?{_SIGN}",
    rf"{_COPYRIGHT}(?:{_NAME}){{0,12}}?(?:\S{{0,30}} ?{_SIGN}|\([Cc]\) ?{_YEAR}|{_YEAR}(?:\.|$))",
    rf"{_COPYRIGHT}(?:\([Cc]\)|{_DATED}|The Author|of .{{1,200}}? is the property of|(?:is )?held by the)",
    rf"{_COPYRIGHT}(?:by the [A-Z]|\({_YEAR}\)|,? ?(?:{_NAME}){{1,8}}{_COMPANY}\.?$)",
    # The sign in ASCII, or as a wrong encoding left it.
    rf"(?:{_COPYRIGHT})?(?:\([Cc]\) ?|(?<![@?])[@?\ufffd] )(?:{_DATED}|(?:The )?Author\(?s?\b)",
    rf"\([Cc]\) ?(?:{_NAME}){{1,8}}{_YEAR}(?:\.|$)",
    rf"[(\[]?(?:{_NAME}){{1,3}}Database Record\b",
    rf"[(\[](?:{_COPYRIGHT}(?=[^a-z])|\([Cc]\) ?{_YEAR}|{_SIGN})",
    rf"Abstract Copyright |Copyright: |Not subject to U\.S\. copyright|Licensee (?:{_NAME}){{0,6}}[A-Z]",
    r"For [Pp]ermissions?\b[^.]{0,20}\b[Pp]lease|No commercial re-?use|Creative Commons (?:Attribution|CC)",
    r"Tous droits r[ée]serv[ée]s|Alle Rechte vorbehalten|Todos (?:los derechos|os direitos) reservados",
    r"This article is protected by copyright\.|This journal is ©",
    r"This article (?:is a U\.S\.|has been contributed to by US) [Gg]overnment",
    r"This is a U\.S\. [Gg]overnment work\b",
    r"Published on behalf of|Publicado por Elsevier|Distributed under a Creative Commons",
    r"This is an [Oo]pen[ -][Aa]ccess article(?: \w+)? under",
    r"(?:Open Access:? )?This (?:article|work|paper) is (?:licensed|distributed|published)(?: \w+)? under",
    r"(?:Reprinted|Reproduced) (?:by|with) (?:the )?permission|Adapted from the source document",
    rf"(?:{_YEAR},? )?Published (?:{_YEAR}(?:\. This article is| by )|by (?:{_PUBLISHERS}))",
    rf"Published by (?:{_NAME}){{1,8}}(?:on behalf|{_COMPANY})",
    r"Published under [\w ]{0,14}licen[cs]e by",
    rf"(?:{_YEAR},? |(?=Elsevier|Thieme))(?=(?:{_NAME}){{1,6}}All [Rr]ights [Rr]eserved)",
    rf"The Author\(s\),? {_YEAR}|{_YEAR},? (?:The Author\(?s|IEEE\.$|Elsevier (?:Ltd|B\.V|Inc))",
    r"Georg Thieme Verlag|All [Rr]ights [Rr]eserved(?:, [A-Z]\w+)?\.?$",
)
_OPENING = "|".join(_OPENINGS)
# A notice starts a sentence. Elsewhere only a sign with a year will do: "Matlab© code" is not a notice.
_NOTICE = re.compile(rf"(?:^|(?<=[.!?)\]\"”\n]))\s?(?:{_OPENING})|(?<=\s)(?:Copyright )?{_SIGN} ?{_YEAR}")
# A text without any of these needs no search.
_HINTS = (
    "©|Ⓒ|ⓒ|opyright|OPYRIGHT|(C)|(c)|@ |? 20|\ufffd |ights reserved|ights Reserved|Elsevier|Thieme|IEEE.|"
    "The Author|Published |ccess article|sed under|ted under|permission|source document|"
    "overnment|Database Record|Licensee|Permission|re-use|Creative Commons|hed under|"
    "droits|Rechte|reservados"
).split("|")
# Databases' and publishers' marks, after which only their own notices follow.
_END_MARKS = (
    *("[ABSTRACT FROM ", "[PUBLICATION ABSTRACT]", "(Copyright applies to all", "(ABSTRACT TRUNCATED"),
    *("This article is categorized under:", "The online version contains supplementary material available"),
)
_LABEL_AT_THE_END = re.compile(r"\s*Supplementary information:?$", re.IGNORECASE)
# A database's closing remark in brackets: on the abstract, on its author, or on what the full text contains.
_REMARK = re.compile(
    r"(?<=[.!?)\]])\s*[(\[](?:Contains \d[^()]{0,120}|Author(?:/[A-Z]{2,4})?|As Provided"
    r"|(?:[\w']+ ){0,2}[Aa]bstract(?: (?:\w+ ){1,2}by [\w .]{1,30})?)\.?[)\]]$"
    r"|\s*\[[^\[\]]{0,200}with (?:the )?permission of[^\[\]]{0,500}\]$"
)
_LEGAL = re.compile(
    r"©|\(c\)|copyright|rights|licen[cs]|publish|permi(?:ssion|t)|reproduc|distribut|open.access|behalf"
    r"|creative ?commons|government|public domain|https?:|\b(?:19|20)\d\d\b(?=[.,]|$)|abstract|re-?use"
    r"|prohibit|copying|copied|warranty|the property of|original (?:work|author|publication)|properly cited"
    r"|no claim|commercial|personal use|these terms|the terms of|self-archiving|individual use"
    r"|droits|derechos|direitos|rechte",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(
    r"(?<=\.)(?<!U\.S\.)\s+(?=[A-Z0-9(\[])|\n\s*\n|(?<=Ltd|Inc|LLC)\s*(?=[A-Z][a-z]* [a-z])"
)
_LOWER_CASE_WORD = re.compile(r"(?<!\S)(?!(?:of|and|the|for|by|de|et|al|part|part of)\b)[a-z]+")
_PLACEHOLDER = re.compile(
    r"\W*(?:(?:no|without) (?:abstract|summary)(?: (?:is|was))?(?: (?:available|provided|found|given))?"
    r"(?: for this \w+)?|abstract (?:is )?(?:not (?:available|provided|found)|unavailable|missing)"
    r"|(?:publisher: )?abstract available from the publisher"
    r"|this \w+ (?:has no|does not have an) abstract|not available|n/?a|null|nan)\W*",
    re.IGNORECASE,
)
_FIGURE_MARK = re.compile(
    r"\[(?:Figure|Image|Formula|Table|Equation)s?"
    r"(?: not available: see full ?text|: see text| presented| omitted)\.?\]"
)
_NO_FIGURE = re.compile(rf"\s*(?:Graphic(?:al)? [Aa]bstract:? ?)?{_FIGURE_MARK.pattern}")


def without_placeholder(text: str) -> str:
    """The text without what a database writes for a missing abstract, or for a figure within one."""
    text = _NO_FIGURE.sub("", text) if _FIGURE_MARK.search(text) else text
    return "" if len(text) < 80 and _PLACEHOLDER.fullmatch(text) else text


def without_copyright(text: str) -> str:
    """The text without a notice at its end or its start. Sentences of the text itself always stay."""
    if text.startswith(("©", "Copyright", "(C)", "(c)", "[copyright]")) and _NOTICE.match(text):
        text = text[_notice_end(text, 0) :].lstrip()
    tail = text[-TAIL_CHARACTERS:]
    if mark := next((mark for mark in _END_MARKS if mark in tail), None):
        return without_copyright(_LABEL_AT_THE_END.sub("", text[: text.rindex(mark)].rstrip()))
    if tail.endswith((")", "]")) and (remark := _REMARK.search(text, len(text) - len(tail))):
        return without_copyright(text[: remark.start()])
    if not any(hint in tail for hint in _HINTS):
        return text
    for found in _NOTICE.finditer(text, len(text) - len(tail)):
        if (end := _notice_end(text, found.start())) > found.start():
            return f"{text[: found.start()].rstrip()} {without_copyright(text[end:])}".strip()
    return text


def _notice_end(text: str, start: int) -> int:
    """Where a notice ends: it runs on through names and legal wording, up to an ordinary sentence."""
    end = start
    for boundary in [*_SENTENCE_END.finditer(text, start + 2, start + 2 * TAIL_CHARACTERS), None]:
        stop = boundary.end() if boundary else len(text)
        sentence = text[end:stop]
        words = len(_LOWER_CASE_WORD.findall(sentence[:TAIL_CHARACTERS]))
        legal = len(_LEGAL.findall(sentence[:TAIL_CHARACTERS]))
        allowed = 4 * legal + 2 if legal else 1
        if legal == 1 and sentence.lstrip().lower().startswith(("(c)", "copyright")):
            allowed = 3  # These may also open a list's third item, or a sentence about copyright.
        if len(sentence) > TAIL_CHARACTERS or words > allowed:
            break
        end = stop
    return end
