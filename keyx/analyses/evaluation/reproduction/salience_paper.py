"""Salience Rank's Tables 1 to 4, and its claims. All documents are scored, with macro averages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from keyx.analyses.evaluation.metrics import Counts, averages, count_hits, scores
from keyx.analyses.evaluation.reproduction import published
from keyx.analyses.evaluation.reproduction.datasets import as_published
from keyx.analyses.evaluation.reproduction.published import beats, spread, triple
from keyx.analyses.evaluation.runs import Run, run_over
from keyx.analyses.evaluation.sweeps import with_topics
from keyx.analyses.evaluation.text_tables import TextTable, decimal, with_interval
from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus, analyse, extract, fit
from keyx.engine.settings import Settings
from keyx.engine.words.matching import phrase_keys

FORMS = {"scaled α": as_published("sr"), "literal α": as_published("sr", literal_alpha=True)}
_ROWS = {
    "TPR": as_published("tpr"),
    "STPR": as_published("stpr"),
    **{f"SR, {form}": settings for form, settings in FORMS.items()},
    "TF-IDF": as_published("tfidf"),
}
_WINDOWS = (2, 5, 10, 20)


@dataclass(frozen=True, eq=False)
class Bench:
    """A dataset, with the number of phrases at which the paper scores it."""

    name: str
    corpus: Corpus
    top: int
    _runs: dict[Settings, Run] = field(default_factory=dict, init=False)

    @cached_property
    def analyses(self) -> list[Analysis]:
        return list(self.corpus.analyses())

    def run(self, settings: Settings) -> Run:
        if settings not in self._runs:
            self._runs[settings] = run_over(
                self.analyses, range(len(self.corpus.documents)), settings, self.top
            )
        return self._runs[settings]

    def counts(self, settings: Settings) -> Counts:
        return self.run(settings).counts(self.top)


def salience_tables(inspec: Bench, kpcrowd: Bench) -> Iterator[TextTable]:
    yield _table_1([kpcrowd, inspec])
    by_topics = {topics: _with_topics(kpcrowd, topics) for topics in published.SALIENCE_TABLE_2}
    yield _table_2(by_topics)
    yield _table_3(kpcrowd)
    yield _table_4(inspec.corpus)
    yield _claims(inspec, kpcrowd, by_topics)


def _with_topics(bench: Bench, topics: int) -> dict[str, Counts]:
    refitted = Bench(bench.name, with_topics(bench.corpus, topics), bench.top)
    return {form: refitted.counts(settings) for form, settings in FORMS.items()}


def _table_1(benches: Sequence[Bench]) -> TextTable:
    rows = []
    for bench in benches:
        for label, settings in _ROWS.items():
            counts, paper = (
                bench.counts(settings),
                published.SALIENCE_TABLE_1[bench.name].get(settings.method, ()),
            )
            precision, recall, _ = map(decimal, averages(counts))
            f = with_interval(scores(counts).f)
            rows.append([f"{bench.name}, top {bench.top}", label, precision, recall, f, triple(paper)])
    header = ["Dataset", "Method", "P", "R", "F (95% interval)", "Paper's P R F"]
    return TextTable("Salience Rank, Table 1: the methods", header, rows, ["TF-IDF is a baseline of ours."])


def _table_2(by_topics: Mapping[int, Mapping[str, Counts]]) -> TextTable:
    rows = [
        [str(topics), *(triple(averages(counts)) for counts in by_topics[topics].values()), triple(paper)]
        for topics, paper in published.SALIENCE_TABLE_2.items()
    ]
    header = ["K", *(f"P R F, {form}" for form in FORMS), "Paper's P R F"]
    return TextTable("Salience Rank, Table 2: the number of topics, on KPCrowd", header, rows)


def _table_3(bench: Bench) -> TextTable:
    def cells(settings: Settings, alpha: float) -> list[str]:
        here, topical = (bench.run(replace(settings, alpha=value)) for value in (alpha, 1.0))
        shared = sum(len(set(a) & set(b)) for a, b in zip(here.ranked, topical.ranked, strict=True))
        return [
            triple(averages(here.counts(bench.top))),
            f"{shared / max(1, sum(map(len, here.ranked))):.1%}",
        ]

    rows = [
        [
            f"{alpha:g}",
            *(cell for settings in FORMS.values() for cell in cells(settings, alpha)),
            triple(paper),
        ]
        for alpha, paper in published.SALIENCE_TABLE_3.items()
    ]
    header = ["α", *(name for form in FORMS for name in (f"P R F, {form}", "As at 1")), "Paper's P R F"]
    note = "“As at 1” is the share of the returned phrases that α = 1 returns too."
    return TextTable("Salience Rank, Table 3: α, on KPCrowd", header, rows, [note])


def _table_4(corpus: Corpus) -> TextTable:
    title, header = (
        "Salience Rank, Table 4: phrases in the top ten at one end of α only",
        ["α", "From", "Phrases"],
    )
    opening = published.SALIENCE_EXAMPLE_OPENS
    example = next((d for d in corpus.documents if opening in " ".join(d.text.split())), None)
    if example is None:
        return TextTable(
            title, header, [], [f"The paper's abstract, “{opening} …”, is not among these documents."]
        )
    # The paper prints its input without the title.
    analysis = analyse([replace(example, title="")], corpus.background)
    ends = [
        [found.phrase for found in extract(analysis, as_published(alpha=alpha), 10)[0]] for alpha in (0, 1)
    ]
    rows, recurring = [], 0
    for alpha, paper in published.SALIENCE_TABLE_4.items():
        unique = [phrase for phrase in ends[alpha] if phrase not in ends[1 - alpha]]
        recurring += len(set(phrase_keys(unique)) & set(phrase_keys(paper)))
        rows += [[str(alpha), "keyx", "; ".join(unique)], [str(alpha), "Paper", "; ".join(paper)]]
    return TextTable(title, header, rows, [f"Of the paper's 12 phrases, {recurring} recur at the same end."])


def _claims(inspec: Bench, kpcrowd: Bench, by_topics: Mapping[int, Mapping[str, Counts]]) -> TextTable:
    def evidence(form: str) -> dict[str, str]:
        settings = FORMS[form]
        found = {
            f"SR beats {rival} on {bench.name}": beats(bench.counts(settings), [bench.counts(_ROWS[rival])])
            for bench, rival in ((inspec, "TPR"), (inspec, "STPR"), (kpcrowd, "STPR"))
        }
        found["SR is no worse than TPR on KPCrowd"] = beats(
            kpcrowd.counts(settings), [kpcrowd.counts(_ROWS["TPR"])]
        )
        others = [counts[form] for topics, counts in by_topics.items() if topics != 50]
        found["K = 50 is best"] = beats(by_topics[50][form], others)
        found["K matters little"] = spread(counts[form] for counts in by_topics.values())
        alphas = (replace(settings, alpha=alpha) for alpha in published.SALIENCE_TABLE_3)
        found["α matters considerably"] = spread(map(kpcrowd.counts, alphas))
        for bench in (inspec, kpcrowd):
            windows = (replace(settings, window=window) for window in _WINDOWS)
            found[f"Windows of 2 to 20 matter little on {bench.name}"] = spread(map(bench.counts, windows))
        return found

    columns = [evidence(form) for form in FORMS]
    rows = [[claim, *(column[claim] for column in columns)] for claim in columns[0]]
    note = "A difference is in F, with its paired 95% interval."
    return TextTable(
        "Salience Rank's claims", ["Claim", *(form.capitalize() for form in FORMS)], rows, [note]
    )


_COLUMNS = {"TPR": as_published("tpr"), "STPR": as_published("stpr"), "SR, literal α": FORMS["literal α"]}


def tracing_table(inspec: Bench) -> TextTable:
    """Why keyx scores higher than the paper: its text handling, undone a step at a time."""

    def refitted(documents: list[Document]) -> Bench:
        return Bench(inspec.name, fit(documents, inspec.corpus.background.settings, peers=False), inspec.top)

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
