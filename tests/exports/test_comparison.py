import os
import shutil
import subprocess
from contextlib import closing
from dataclasses import replace
from html import escape

import pytest
from markdown_it import MarkdownIt
from pypdfium2 import PdfDocument

from keyx.analyses.explanations.columns import alpha_ends, columns_of
from keyx.analyses.explanations.comparison import Comparison, Listed
from keyx.engine.documents import Document
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.exports.comparison_table import comparison_latex, comparison_markdown


def comparison(text="game theory"):
    phrases = [
        Listed("shared", (1, 2), (0.5, 0.4), (0, 1), (), "share"),
        Listed(text, (2, 3), (0.3, 0.1), (0,), (), None),
        Listed("café", (3, 1), (0.2, 0.6), (1,), (), "café"),
    ]
    return Comparison(Document("a_1", ""), columns_of(alpha_ends(Settings())), 2, phrases, [("shared", True)])


def test_markdown_has_a_row_a_rank_with_unique_and_gold_marked():
    assert comparison_markdown(comparison()).splitlines()[:4] == [
        "|  | SR (α = 0) | SR (α = 1) |",
        "| --: | --- | --- |",
        "| 1 | shared ✓ | **café** ✓ |",
        "| 2 | **game theory** | shared ✓ |",
    ]


def test_unique_only_gives_table_4_with_each_phrases_rank():
    lines = comparison_latex(comparison(), unique_only=True).splitlines()
    body = lines[lines.index(r"    \midrule") + 1 : lines.index(r"    \bottomrule")]
    assert [line.strip() for line in body] == [r"2. game theory & 1. caf\'e$^\ast$ \\"]
    assert r"document a\_1" in lines[-2]


@pytest.mark.parametrize("text", ["<img src=x>", "a|b", "*stars* _x_", "[a](b)", "R&amp;D `c` \\"])
def test_a_phrase_stays_text_in_markdown(text):
    page = MarkdownIt("commonmark").enable("table").render(comparison_markdown(comparison(text)))
    assert f"<td><strong>{escape(text)}</strong></td>" in page


def test_a_phrase_stays_text_in_latex():
    latex = comparison_latex(comparison(r"50% R&D $5 #1 {x} \input"))
    assert r"\textbf{50\% R\&D \$5 \#1 \{x\} {\textbackslash}input}" in latex
    assert latex.isascii()


def test_every_export_warns_of_a_document_that_a_model_was_trained_on():
    fair = comparison()
    model = replace(METHODS["seafarer"].load_model("inspec"), trained_on={fair.document.fingerprint})
    unfair = replace(fair, columns=columns_of([Settings("tpr"), Settings("seafarer", model=model)]))
    for table in (comparison_latex, comparison_markdown):
        assert "were in the training data of SEAFARER." in table(unfair)
        assert "training data" not in table(fair)
    assert {(row[1], row[-1]) for row in unfair.rows()} == {("TPR", "no"), ("SEAFARER", "yes")}


@pytest.mark.skipif(not (shutil.which("pdflatex") or os.getenv("CI")), reason="pdflatex is not installed")
def test_the_latex_compiles_and_prints_the_phrases(tmp_path):
    printed = ["50% R&D $5 #1 {x} \\input", "[a] <b> c|d", "C++ a_b"]
    accented = ["β-amyloid CO₂ 5 µm ±3 °C", "Łódź Ærø «Þing» Erdős", "dose–response ≥ × “x” ™"]
    tables = [
        comparison_latex(comparison(text), only) for text in printed + accented for only in (False, True)
    ]
    preamble = tables[0].splitlines()[0].removeprefix("% Needs ").replace(" and ", "")
    document = [r"\documentclass{article}", preamble, r"\begin{document}", *tables, r"\end{document}"]
    (tmp_path / "paper.tex").write_text("\n".join(document), encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    ran = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | {"TEXMFVAR": str(tmp_path)},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    assert ran.returncode == 0, ran.stdout[-1500:]
    with closing(PdfDocument(tmp_path / "paper.pdf")) as pdf:
        text = "".join(page.get_textpage().get_text_bounded() for page in pdf)
    for phrase in printed:
        assert f"2. {phrase}" in text
