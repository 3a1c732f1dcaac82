"""The labelled documents that the learned ranker is taught from, and those that it is best not shown."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from keyx.analyses.evaluation.pooled_gold import judged_phrases, pooled_methods
from keyx.analyses.evaluation.splits import FOLDS, TEST, split_of
from keyx.analyses.review.judgements import JudgedDocument
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, Language
from keyx.engine.models import TrainedModel
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.learned.examples import Labels
from keyx.engine.settings import require
from keyx.engine.words.matching import gold_keys, keyed
from keyx.readers import text_names

Labelled = tuple[Document, Labels]

# Five folds at each point of a learning curve take about a minute on this much, some 700 abstracts.
_MOST_CHARACTERS = 600_000
_FEWEST_IF_LONG = 2 * FOLDS


@dataclass(frozen=True)
class LabelledTexts:
    """The labelled documents to teach from.

    The documents are different texts, in an order that is a shuffle. `notes` tell what was left out.
    """

    documents: list[Document]
    labels: list[Labels]
    notes: list[str]


def presets(language: Language) -> list[TrainedModel]:
    method = METHODS["learned"]
    return [method.load_model(name) for name in method.presets_for(language)]


def merged(
    gold: Iterable[Document], judged: Iterable[JudgedDocument], language: Language = ENGLISH
) -> list[Labelled]:
    """Each labelled text once, with all of its labels.

    Reviewers add to a text's gold and take from it. Of two judgements on one phrase, the later holds.
    """
    documents, verdicts = dict[str, Document](), dict[str, dict[str, tuple[str, bool]]]()
    gold = list(gold)
    # A study's gold is not complete: only the phrases that its reviewers saw can count as wrong.
    pools = [
        JudgedDocument(replace(document, keyphrases=()), document.keyphrases, tuple(seen), True)
        for document in gold
        if (seen := judged_phrases(document))
    ]
    gold, judged = [document for document in gold if not judged_phrases(document)], [*pools, *judged]
    names = text_names([*(one.document for one in judged), *gold])
    for one, text in zip(judged, names, strict=False):
        documents[text] = one.document
        for phrases, accepted in ((one.rejected, False), (one.accepted, True)):
            spellings = keyed(phrases, language=language)
            verdicts.setdefault(text, {}).update({k: (p, accepted) for k, p in spellings.items()})
    for document, text in zip(gold, names[len(judged) :], strict=True):
        copy = documents.get(text, replace(document, keyphrases=()))
        # A text that is kept for testing stays so, whichever of its copies says it.
        kept = copy if split_of(copy) == TEST else document
        documents[text] = replace(kept, keyphrases=copy.keyphrases + document.keyphrases)
    return [_labelled(document, verdicts.get(text, {}), language) for text, document in documents.items()]


def digest_of(labelled: Sequence[Labelled]) -> str:
    """A hash that changes when any label does."""
    rows = sorted((d.fingerprint, sorted(each.right), sorted(each.wrong or ())) for d, each in labelled)
    return hashlib.blake2b(ascii(rows).encode(), digest_size=8).hexdigest()


def _labelled(document: Document, verdicts: dict[str, tuple[str, bool]], language: Language) -> Labelled:
    """The document's labels. `verdicts` has each judged key's spelling, and whether it was accepted."""
    accepted = {key: phrase for key, (phrase, right) in verdicts.items() if right}
    gold = [
        phrase
        for phrase in document.keyphrases
        if accepted.keys() & gold_keys(phrase, language) or not verdicts.keys() & gold_keys(phrase, language)
    ]
    if not gold:
        rejected = [phrase for phrase, right in verdicts.values() if not right]
        return replace(document, keyphrases=()), Labels.of_judgements(accepted.values(), rejected, language)
    met = {key for phrase in gold for key in gold_keys(phrase, language)}
    document = replace(document, keyphrases=(*gold, *(accepted[key] for key in accepted if key not in met)))
    return document, Labels.of_gold(document, language)


def texts_to_teach(labelled: Sequence[Labelled], language: Language = ENGLISH) -> LabelledTexts:
    """Choose the labelled texts that teaching may use.

    Scores on a text that a preset was trained on would flatter it, so no such text is used.
    """
    by_text = {document.fingerprint: (document, labels) for document, labels in labelled}
    # A fingerprint is a hash, so their order is a shuffle that the order of the files cannot change.
    texts, notes = sorted(by_text), []
    for preset in presets(language):
        unseen = [text for text in texts if by_text[text][0] not in preset.training_texts]
        if seen := len(texts) - len(unseen):
            texts = unseen
            notes.append(
                f"The preset “{preset.name}” was trained on {seen:,} of the texts; teaching does without."
            )
    shortage = (
        f"Teaching needs at least {FOLDS} different labelled texts, and has {len(texts)}. Label some more."
    )
    require(len(texts) >= FOLDS, " ".join([shortage, *notes]))

    tested = {document.fingerprint for document, _ in labelled if split_of(document) == TEST}
    others = [text for text in texts if text not in tested]
    if len(others) < FOLDS:
        notes.append(
            "It has learned from the test split, for want of others, so scores there will flatter it."
        )
    elif len(others) < len(texts):
        notes.append("The test split is left out, so that it can still score the new model.")
        texts = others

    if pooled_methods(document for document, labels in labelled if labels.wrong is None):
        notes.append(
            "This gold comes from a study, and counts what nobody judged as wrong, so the gain looks too "
            "large. Teach from the study itself."
        )

    chosen, characters = list[Labelled](), 0
    for text in texts:
        if characters > _MOST_CHARACTERS and len(chosen) >= _FEWEST_IF_LONG:
            notes.append(f"To be quick, it used a sample of {len(chosen):,} of the {len(texts):,} texts.")
            break
        chosen.append(by_text[text])
        characters += len(by_text[text][0].text)
    return LabelledTexts([document for document, _ in chosen], [labels for _, labels in chosen], notes)
