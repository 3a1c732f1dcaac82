import pytest

from tests.readers.files import ICE, read, table, texts

NOTICES = [
    "© 2019 Elsevier B.V. All rights reserved.",
    "(C) 2003 Elsevier Science Ltd. All rights reserved.",
    "2020 Elsevier Ltd. All rights reserved.",
    "Copyright © 2020 Doe, Roe and van der Poe.",
    "Copyright 2019 by the authors.",
    "© 2020, The Author(s), under exclusive licence to A Press.",
    "© The Author(s) 2019. Published by A Press on behalf of the Society. For permissions, please write.",
    "(PsycINFO Database Record (c) 2016 APA, all rights reserved)",
    "[ABSTRACT FROM AUTHOR] Copyright of Field Notes is the property of A Press.",
    "[copyright] 2012 The Field Society.",
    "Copyright Field Notes© 2024 The Author(s). Field Notes published by A Press Ltd.",
    "© 2019 A Press. Copying or distributing without written permission of A Press is prohibited.",
    "Copyright A Press Publishing Ltd 2005.",
    "(c) A Press, 2019.",
    "? 2020 Elsevier Ltd. All rights reserved.",
    "Copyright is held by the owner/author(s).",
    "This journal is © The Field Society.",
    "This is an open access article under the CC BY license (http://example.org/by/4.0/).",
    "This article is a U.S. Government work and is in the public domain in the USA.",
    "Published by Oxford University Press on behalf of the Field Society.",
    "[PUBLICATION ABSTRACT]",
    "(Copyright applies to all Abstracts.)",
    "Copyright by the Field Society.",
    "© 2014 La Société. Publié par A Press SAS. Tous droits réservés.",
    "(PsycINFO Database Record",
    "(Field Tests Database Record (c) 2019 A Press, all rights reserved)",
    "((c) 2007 A Press, all rights reserved).",
    "(Copyright 2019 Field Society)",
    "Alle Rechte vorbehalten.",
    "Published by A Press on behalf of the Field Society.",
    "Licensee A Press, Basel, Switzerland.",
    "For permissions, please write to the publisher.",
    "Open Access This article is licensed under a Creative Commons Attribution 4.0 International License.",
    "(Contains 3 tables and 2 figures.)",
    "(Edited publisher abstract)",
    "2020 Published by Elsevier Ltd.",
    "Copyright A Press & Sons, LLC.",
    "This is a U.S. government work and not under copyright protection in the U.S.",
    "Copyright (2020), with permission from A Press.",
    "Supplementary Information: The online version contains supplementary material available at 10.1/a.",
    "[These citations are published with the permission of A Press. Further copies may be had by telephone.]",
]
CHANGES = [
    *((f"{ICE} {notice}", ICE, "copyright notices") for notice in NOTICES),
    (f"© 2018 Elsevier Ltd{ICE}", ICE, "copyright notices"),
    ("The \ufb01rst \ufb02ow", "The first flow", "ligatures"),
    ("R&amp;D &amp;lt; caf&eacute; &#8211;", "R&D < café –", "HTML entities"),
    ("The cafÃ© isnâ€™t open", "The café isn’t open", "garbled accents"),
    ("pol\u00adlen\u00a0count", "pollen count", "soft hyphens and invisible characters"),
    ("irri-\ngation of low-\ncost plots", "irrigation of low-cost plots", "words broken across lines"),
    ("CO<inf>2</inf> <i>in situ</i>", "CO2 in situ", "publishers' formatting tags"),
    ("<jats:p>Wild bees</jats:p>", "Wild bees", "publishers' formatting tags"),
    ("<ns3:p>Wild <ns3:italic>bees</ns3:italic></ns3:p>", "Wild bees", "publishers' formatting tags"),
    ("<jats:title>Abstract</jats:title><jats:p>Bees</jats:p>", "Bees", "publishers' formatting tags"),
    (
        '<AbstractText Label="AIM">Bees</AbstractText> <AbstractText>Ice</AbstractText> '
        "<CopyrightInformation>A Press</CopyrightInformation>",
        "Bees\n\nIce",
        "publishers' formatting tags",
    ),
    ("<h4>Aim</h4>If a<b and c>d, List<T>", "Aim\n\nIf a<b and c>d, List<T>", "publishers' formatting tags"),
    (r"The \emph{gap} is $\alpha$-stable~\cite{a2020}, for $k$.", "The gap is α-stable, for k.", "LaTeX"),
    (r"Schr\"odinger's {\it own} CO$_2$ fell 5\% for $5", "Schrödinger's own CO2 fell 5% for $5", "LaTeX"),
    (
        r"A \documentclass{minimal}\usepackage{x}\begin{document}$$\beta$$\end{document} cell",
        "A β cell",
        "LaTeX",
    ),
    (r"\section{Aim}\begin{itemize}\item Bees\end{itemize}", "Aim\nBees", "LaTeX"),
    (
        "Bees. Graphical abstract: [Figure not available: see fulltext.]",
        "Bees.",
        "“no abstract” placeholders",
    ),
    ("[No abstract available]", "", "“no abstract” placeholders"),
]


@pytest.mark.parametrize(("before", "after", "kind"), CHANGES)
def test_a_clean_up_is_made_shown_and_reversible(before, after, kind):
    data = table([["id", "title", "abstract"], ["a", "Bees", before]])
    found = read("a.csv", data)
    assert found.documents[0].text == after
    (case,) = found.report.cleanups[kind].cases
    assert case.where == "a"
    assert case.before != case.after
    untouched = read("a.csv", data, clean=False)
    assert (untouched.documents[0].text, untouched.report.cleanups) == (before, {})


@pytest.mark.parametrize(
    "text",
    [
        "We study law. Copyright 1976 Act changed the rules for authors in many ways.",
        "We use a panel. This is a U.S. government survey of public health.",
        "We study journals. The online version contains supplementary material in 40% of the papers.",
        "We did three things. (c) 2000 Samples were dried in an oven overnight.",
        "We study law. Creative Commons Licences are often misread by the people who use them most.",
        "We study law. Copyright: a history of how authors came to own what they write.",
        "We made a tool. (It reads an abstract.)",
        "Our Matlab© code is free.",
        "Copyright protects authors, and no abstract idea.",
        "AT&T sells a < b and c > d for $5 and $10 at x?a=1&copy=2",
        "<img src=x> <b>bold</b> *stars* [a](b)",
        "pre-\nand post-war",
        "We used the <br> tag.",
        f"A paragraph stands in <p> and </p>. {ICE * 40}",
        "It costs US$5 or A$ 10, in $HOME/$USER.",
        r"See C:\Users\text\item\alpha and say \"and it\'s fine\".",
        "Did it work? 2020 Surveys say that it did work in most places.",
    ],
)
def test_what_the_author_wrote_stays(text):
    assert texts("a.csv", table([["id", "text"], ["a", text]])) == [text]


def test_a_post_that_is_written_in_html_loses_its_tags():
    post = '<p>The <a href="http://example.org">pump</a> works.<br />Mostly.</p><script>var a</script>'
    assert texts("a.txt", post) == ["The pump works.\n\nMostly."]
    assert texts("a.txt", post, clean=False) == [post]
