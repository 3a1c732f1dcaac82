"""The spaCy component "keyx". spaCy imports this file for any pipeline that it makes, so it stays light."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from keyx.api.arguments import PathLike, given_texts, method_settings
from keyx.api.extracting import FittedCorpus
from keyx.api.keyphrase_lists import KeyphraseList
from keyx.engine.rankers import method_named
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_TOP, FitSettings, require

SPANS_KEY = "keyphrases"
_FIT, _MODEL = "fit.npz", "model.json"


class KeyphraseMarker:
    """Fills `doc.spans["keyphrases"]` with every occurrence of each keyphrase, the best phrase's first.

    A span's label is its phrase, and the group's `attrs["scores"]` has each span's score.
    """

    def __init__(
        self, language: str, method: str, top: int | None, alpha: float, model: str | None, fit: str | None
    ) -> None:
        self.language, self.method, self.top, self.alpha = language, method, top, alpha
        self.model, self.fit = model, fit
        self._corpus: FittedCorpus | None = None

    @property
    def corpus(self) -> FittedCorpus:
        return self._corpus or self.load_fit()

    def load_fit(self) -> FittedCorpus:
        self._corpus = FittedCorpus.load(self.fit) if self.fit else _unfitted(self.language)
        return self._corpus

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from spacy.util import minibatch

        settings = method_settings(self.method, self.alpha, model=self.model)
        for batch in minibatch(docs, batch_size):
            results = self.corpus._extract(given_texts(batch), settings, self.top)
            yield from map(_marked, batch, results)

    def to_disk(self, path: PathLike, exclude: Iterable[str] = ()) -> None:
        """Put the fit and a model's file into a saved pipeline, which then needs neither original."""
        Path(path).mkdir(parents=True, exist_ok=True)
        if self.fit:
            self.corpus.save(Path(path, _FIT))
        if self.model and Path(self.model).is_file():
            Path(path, _MODEL).write_bytes(Path(self.model).read_bytes())

    def from_disk(self, path: PathLike, exclude: Iterable[str] = ()) -> Self:
        """Take the fit and the model from a saved pipeline, where it has them, and else from the config."""
        if self.fit and Path(path, _FIT).is_file():
            self.fit = str(Path(path, _FIT))
        if self.model and Path(path, _MODEL).is_file():
            self.model = str(Path(path, _MODEL).resolve())
        self.load_fit()
        return self


def _marked(doc: Doc, found: KeyphraseList) -> Doc:
    # Where spaCy cuts the text otherwise than keyx, a span grows to whole tokens.
    scored = [
        (span, each.score)
        for each in found
        for start, end in each.spans
        if (span := doc.char_span(start, end, each.phrase, alignment_mode="expand")) is not None
    ]
    scores = [score for _, score in scored]
    doc.spans[SPANS_KEY] = SpanGroup(
        doc, name=SPANS_KEY, spans=[s for s, _ in scored], attrs={"scores": scores}
    )
    return doc


@Language.factory(
    "keyx",
    assigns=["doc.spans"],
    default_config={
        "method": "learned",
        "top": DEFAULT_TOP,
        "alpha": DEFAULT_ALPHA,
        "model": None,
        "fit": None,
    },
)
def make_marker(
    nlp: Language, name: str, method: str, top: int | None, alpha: float, model: str | None, fit: str | None
) -> KeyphraseMarker:
    """The component. `fit` is a saved FittedCorpus, which a method needs if it uses topics or word counts."""
    require(
        fit is not None or not method_named(method).uses_counts,
        f'{method} ranks a text against a corpus. Save one with keyx.fit(texts).save("fit.npz"), and add '
        '"fit": "fit.npz" to the config.',
    )
    marker = KeyphraseMarker(nlp.lang or "en", method, top, alpha, model, fit)
    # Faults are better known now than at the first text. But a file may be missing because a saved pipeline
    # has moved, and then `from_disk` brings its copy.
    if not _is_missing_file(model):
        method_settings(method, alpha, model=model)
    if not _is_missing_file(fit):
        marker.load_fit()
    return marker


def _is_missing_file(name: str | None) -> bool:
    return name is not None and bool(Path(name).suffix) and not Path(name).exists()


def _unfitted(language: str) -> FittedCorpus:
    """What stands in for a corpus where the method needs none."""
    from keyx.engine.languages import language_named
    from keyx.engine.pipeline.fitting import borrowed_background
    from keyx.engine.text.language_choice import in_language

    return FittedCorpus(borrowed_background(in_language(FitSettings(), language_named(language))))
