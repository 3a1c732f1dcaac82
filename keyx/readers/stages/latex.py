"""LaTeX to the text that it prints: all of a BibTeX field, or the formulas and commands within a text."""

import logging
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from keyx.readers.stages.markup import with_exponent

# What TeX would take for a comment, a column or maths, but which exports leave unescaped in prose.
_UNESCAPED = re.compile(r"\\.|\$(?=\S)(?:[^$\\]|\\.){1,300}(?<=\S)\$(?!\d)|([%&#$])|(?<!\S)(~)", re.DOTALL)
_SUBSCRIPT = re.compile(r"\$(?:\{\})?\\?[_^]\{?(\w+)\}?\$")  # CO$_2$ is written CO2 in running text.
_POWER = re.compile(r"(?<=\d)(?:\$\^\{?(-?\d+)\}?\$|\^(\d)|\^\{(-?\d+)\}|\\textsuperscript\{(-?\d+)\})")
_GREEK = {
    name.replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξοπρστυφχψω"
    if (name := unicodedata.name(letter).split()[-1].lower())
}
_GREEK |= {name.capitalize(): letter.upper() for name, letter in _GREEK.items()}
_SIGNS = {
    **{f"{prefix}{name}": letter for name, letter in _GREEK.items() for prefix in ("text", "up")},
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textquotesingle": "'",
    "copyright": "©",
    **{name: name for name in ("LaTeX", "TeX", "BibTeX")},
}
_FONTS = "texttt textsf textup textmd textnormal mbox mathbf mathit mathsf mathtt".split()
_REFERENCES = "cite citep citet citealp parencite ref eqref cref Cref autoref label url".split()

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,500}+\}){0,500}+\}){0,1000}+\}"
_COMMANDS = "|".join([r"text[a-z]+|math[a-z]+|emph|href|underline|footnote|ensuremath|mbox", *_REFERENCES])
_IN_PROSE = re.compile(
    r"(?=[\\$~{])(?:"  # Most places fail this one quick test.
    # What prints nothing. Springer's abstracts wrap each formula in a document of its own.
    r"(?P<wrapping>\\documentclass.{0,600}?\\begin\{document\}|\\end\{document\}"
    r"|\\(?:begin|end)\{(?:itemize|enumerate|description|abstract|center|quote)\}"
    r"|(?<![\w:\\])\\(?:item|maketitle|noindent|newline)(?![\w\\]) ?)"
    rf"|(?<![\w:\\])\\(?:(?:sub)*section|paragraph|chapter)\*?(?P<heading>{_GROUP})"
    r"|(?P<maths>\$\$[^$]{1,500}\$\$|\$(?=\S)[^$]{1,300}(?<=\S)\$(?!\d))"
    r"|\\\(.{1,300}?\\\)|\\\[.{1,500}?\\\]|\\begin\{(?P<name>equation|align|eqnarray)\*?\}.{1,1000}?\\end\{(?P=name)\*?\}"
    rf"|~?\\(?:{_COMMANDS})(?:\[[^\[\]]{{0,80}}\])?(?:{_GROUP})+|(?=\{{\\(?:it|bf|em|rm|sc|tt|sl)\b){_GROUP}"
    r"""|\{\\["'`^~]\{?\\?[A-Za-z]\}?\}|\\["'`^~cv]\{\\?[A-Za-z]\}|(?<=[A-Za-z])\\["'`^~][aeiou]|\\[%&]"""
    rf"|(?<![\w:\\])\\(?:(?:text)?(?:{'|'.join(_GREEK)})|text(?:less|greater|copyright|e[nm]dash)|(?:La)?TeX)(?![A-Za-z\\]))",
    re.DOTALL,
)
# Between two dollar signs, these show a formula and not two prices or a shell's variables.
_FORMULA = re.compile(
    r"\\[A-Za-z]|[\^{]|(?<![A-Za-z]{3})_|^\$+(?!.*[A-Za-z]{3})(?!\d.* [A-Za-z]).*[\w)\]|']\$+$"
)

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # It logs what it then gets over.


def without_latex(text: str) -> str:
    """The text with its formulas and LaTeX commands as they print. Prices and Windows paths stay."""
    if "\\" not in text and "$" not in text:
        return text
    return _IN_PROSE.sub(_printed, text)


def _printed(found: re.Match[str]) -> str:
    if found["wrapping"]:
        return ""
    if found["heading"]:
        return f"\n{latex_to_text(found['heading'])}\n"
    if found["maths"] and not _FORMULA.search(found[0]):
        return found[0]
    printed = " ".join(latex_to_text(found[0].lstrip("~").replace("$$", "$")).split())
    if found[0].startswith(("$^", "\\textsuperscript")):
        return with_exponent(found.string[found.start() - 1 : found.start()], printed.lstrip("^"))
    return printed


@lru_cache(maxsize=4096)
def latex_to_text(latex: str) -> str:
    """What a paragraph of LaTeX prints, without its citations and links."""
    latex = latex.replace(r"\~{}", r"\textasciitilde{}").replace(r"\^{}", r"\textasciicircum{}")
    latex = latex.replace(r"\$${}$", r"\$")  # As keyx writes it for Zotero.
    latex = _POWER.sub(lambda found: with_exponent("0", found[found.lastindex or 0]), latex)
    latex = _SUBSCRIPT.sub(r"\1", latex)
    simple = re.sub(r"(?<!\\)[{}]|\\([%&#_])", r"\1", latex)
    if not re.search(r"[\\$~]|--|``", simple):  # The parser is slow, and most fields do not need it.
        return simple

    def escaped(found: re.Match[str]) -> str:
        return f"\\{found[1]}" if found[1] else "∼" if found[2] else found[0]

    converter, arguments = _converter()
    try:
        return str(converter.latex_to_text(_UNESCAPED.sub(escaped, latex), latex_context=arguments))
    except (LookupError, AttributeError, TypeError, ValueError, RecursionError):  # A command lacks arguments.
        return re.sub(r"\\[A-Za-z]+", "", simple)


@cache
def _converter() -> tuple[Any, Any]:
    """pylatexenc's converter, and its list of each command's arguments, taught what exports use."""
    from pylatexenc import latex2text, latexencode, latexwalker
    from pylatexenc.macrospec import MacroSpec

    arguments = latexwalker.get_default_latex_context_db()
    specs = [MacroSpec("href", "{{"), *(MacroSpec(name, "*[[{") for name in _REFERENCES)]
    arguments.add_context_category("exports", macros=specs, prepend=True)
    # It writes many a sign, such as \textquotedbl, that it cannot read.
    written = {
        found[1]: chr(code)
        for code, command in latexencode.get_builtin_uni2latex_dict().items()
        if (found := re.fullmatch(r"\\(text[A-Za-z]+)", command))
    }
    printing = {**written, **_SIGNS, **dict.fromkeys(_REFERENCES, ""), "href": "%(2)s"}
    macros = [latex2text.MacroTextSpec(name, printed) for name, printed in printing.items() if printed != "%"]
    macros += [latex2text.MacroTextSpec(name, discard=False) for name in _FONTS]
    context = latex2text.get_default_latex_context_db()
    context.add_context_category("exports", macros=macros, prepend=True)
    context.set_unknown_macro_spec(latex2text.MacroTextSpec("", discard=False))
    return latex2text.LatexNodes2Text(latex_context=context), arguments
