"""Why keyx scores higher than the Salience Rank paper: its text handling, undone a step at a time."""

from dataclasses import replace

from keyx.analyses.evaluation.metrics import averages, count_hits
from keyx.analyses.evaluation.reproduction import published
from keyx.analyses.evaluation.reproduction.datasets import as_published
from keyx.analyses.evaluation.reproduction.salience_paper import FORMS, Bench
from keyx.analyses.evaluation.text_tables import TextTable, decimal
from keyx.engine.documents import Document
from keyx.engine.pipeline import fit
from keyx.engine.settings import Settings

_COLUMNS = {"TPR": as_published("tpr"), "STPR": as_published("stpr"), "SR, literal α": FORMS["literal α"]}


def tracing_table(inspec: Bench) -> TextTable:
    def refitted(documents: list[Document]) -> Bench:
        return Bench(inspec.name, fit(documents, inspec.corpus.background.settings), inspec.top)

    def on_stems(bench: Bench) -> list[float]:
        return [averages(bench.counts(settings))[2] for settings in _COLUMNS.values()]

    def as_written(bench: Bench, settings: Settings) -> float:
        ranked = [[phrase.lower() for phrase in found] for found in bench.run(settings).ranked]
        gold = [{phrase.lower() for phrase in document.keyphrases} for document in bench.corpus.documents]
        return averages(count_hits(ranked, gold, bench.top))[2]

    untitled = refitted([replace(document, title="") for document in inspec.corpus.documents])
    split = refitted([replace(d, text=d.text.replace("-", " ")) for d in untitled.corpus.documents])
    steps = {
        "keyx": on_stems(inspec),
        "Without the titles": on_stems(untitled),
        "And with hyphens read as spaces": on_stems(split),
        "And matched as written, not on stems": [
            as_written(split, settings) for settings in _COLUMNS.values()
        ],
        "Paper": [published.SALIENCE_TABLE_1[inspec.name][each.method][2] for each in _COLUMNS.values()],
    }
    rows = [[step, *map(decimal, f)] for step, f in steps.items()]
    return TextTable("From keyx's F on Inspec towards the paper's", ["Text handling", *_COLUMNS], rows)
