"""The spaCy component "keyx". spaCy imports this file for any pipeline that it makes, so it stays light."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from keyx.api.arguments import method_settings
from keyx.api.extracting import FittedCorpus
from keyx.api.keyphrase_lists import KeyphraseList
from keyx.engine.rankers import method_named
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_TOP, FitSettings, require

SPANS_KEY = "keyphrases"


class KeyphraseMarker:
    """Fills `doc.spans["keyphrases"]` with every occurrence of each keyphrase, the best phrase's first.

    A span's label is its phrase, and the group's `attrs["scores"]` has each span's score.
    """

    def __init__(
        self, corpus: FittedCorpus, method: str, top: int | None, alpha: float, model: str | None
    ) -> None:
        self.corpus, self.method, self.top, self.alpha, self.model = corpus, method, top, alpha, model

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from spacy.util import minibatch

        for batch in minibatch(docs, batch_size):
            results = self.corpus.extract(batch, self.method, self.top, self.alpha, model=self.model)
            yield from map(_marked, batch, results)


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
    method_settings(method, alpha, model=model)  # Wrong settings are better known now than at the first text.
    require(
        fit is not None or not method_named(method).uses_corpus,
        f'{method} ranks a text against a corpus. Save one with keyx.fit(texts).save("fit.npz"), and add '
        '"fit": "fit.npz" to the config.',
    )
    corpus = FittedCorpus.load(fit) if fit else _unfitted(nlp.lang or "en")
    return KeyphraseMarker(corpus, method, top, alpha, model)


def _unfitted(language: str) -> FittedCorpus:
    """What stands in for a corpus where the method needs none."""
    from keyx.engine.languages import language_named
    from keyx.engine.pipeline.fitting import borrowed_background
    from keyx.engine.text.language_choice import in_language

    return FittedCorpus(borrowed_background(in_language(FitSettings(), language_named(language))))
