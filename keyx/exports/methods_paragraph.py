"""A paragraph for a paper's methods section: what was done, and each departure from the papers in force."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version

from keyx.analyses.explanations.model_summary import figures_of
from keyx.analyses.themes.topic_map import stop_words_in_topics
from keyx.engine import graphs
from keyx.engine.knowledge import open_index
from keyx.engine.languages import Language
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS, citations
from keyx.engine.rankers.method import Method
from keyx.engine.rankers.vocabulary_terms import LAST_RANK_OF_A_PHRASE, LAST_RANK_OF_A_WORD
from keyx.engine.settings import (
    ALPHA,
    AS_PUBLISHED,
    DAMPING,
    DISTINCT,
    KNOWLEDGE_BASE,
    LITERAL_ALPHA,
    MODEL,
    OVER_CANDIDATES,
    WINDOW,
    Settings,
    StopList,
)
from keyx.engine.topics import variational
from keyx.engine.topics.clusters import DIMENSIONS
from keyx.engine.topics.lda import CLUSTER_WEIGHT
from keyx.engine.topics.topic_model import DOCUMENT_PRIOR, WORD_PRIOR
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.support.wording import counted, listed

# Other sentences state these.
_SAID_ELSEWHERE = (AS_PUBLISHED, DISTINCT, LITERAL_ALPHA, OVER_CANDIDATES)
_FROM_CLUSTERS = (
    f"In place of a random start, the texts were clustered by k-means on {DIMENSIONS} latent dimensions of "
    f"their TF-IDF vectors. During the fit, a word's prior in a topic was raised by {CLUSTER_WEIGHT} for "
    "each of its uses in that topic's cluster."
)
_FITTING_TERMS = (
    f"A term of one word had to be among a document's {LAST_RANK_OF_A_WORD} best candidates, and to stand "
    "outside the better ones in over a third of its uses. A longer term had to be among the "
    f"{LAST_RANK_OF_A_PHRASE} best, or to stand outside the better ones twice. So a list could be shorter."
)


def methods_paragraph(
    corpus: Corpus,
    settings: Settings,
    top: int,
    labels: PreferredLabels | None = None,
    *,
    short: bool = False,
) -> str:
    """The paragraph, with its references below it.

    The short form has what the user chose, and not how keyx works or what its models were trained on.
    """
    method = METHODS[settings.method]
    settings = _in_force(method, settings, corpus.language)
    documents = len(corpus.documents)
    source = "1 document" if documents == 1 else f"each of {documents:,} documents"
    cited = "; ".join([method.label, *(method.citation or ())[:1]])
    options = list(_options(method, settings, corpus, short))
    sentences = [
        f"We extracted the top {counted(top, 'keyphrase')} from {source} with keyx {version('keyx')}.",
        *(() if short else _candidates(corpus, method, settings)),
        *_own_stop_list(corpus.background.settings.stop_list),
        *_background(corpus, method, settings, short),
        f"Phrases were ranked by {method.described or f'{method.title} ({cited})'}"
        + (f", with {listed(options)}." if options else "."),
    ]
    if not short:
        sentences += [*method.departures, *_departures(method, settings)]
    elif AS_PUBLISHED in method.options and not settings.as_published:
        sentences.append("We used keyx's candidates and scoring of phrases, which depart from the paper's.")
    if labels:
        sentences.append(vocabulary_sentence(labels))
    if labels and labels.restricts and not short:
        sentences.append(_FITTING_TERMS)
    text = " ".join(sentences)
    known = filter(None, [method.citation, citations.LDA, *citations.DATASETS.values()])
    return "\n\n".join([text, *sorted(work.full for work in known if work.short in text)])


def vocabulary_sentence(labels: PreferredLabels) -> str:
    clauses = [f"We applied a vocabulary of {counted(len(labels.entries), 'label')}"]
    if hidden := sum(entry.preferred not in labels.terms for entry in labels.entries):
        clauses.append(f"of which {hidden:,} {'was' if hidden == 1 else 'were'} excluded")
    if labels.restricts:
        clauses.append(f"and counted only its {counted(len(labels.terms), 'term')}")
    return ", ".join(clauses) + "."


def _in_force(method: Method, settings: Settings, language: Language) -> Settings:
    """The method's own settings, with what they leave to its model filled in."""
    settings, model = method.narrowed(settings), method.model_in(settings, language)
    if model is None:
        return settings
    return replace(settings, model=model, without=settings.without | {*model.parameters.get("without", ())})


def _candidates(corpus: Corpus, method: Method, settings: Settings) -> Iterator[str]:
    fitted, language = corpus.background.settings, corpus.language
    is_first_edition = corpus.background.tagger_edition == 1  # It took all of a text for prose.
    if not language.closed_class:
        yield f"Texts were read as {language.name}, with stop words based on spaCy {version('spacy')}'s."
    if fitted.spacy_model:
        yield f"Texts were tagged with spaCy {version('spacy')} and the pipeline {fitted.spacy_model}."
    elif is_first_edition:
        yield "Texts were tagged by keyx 0.1's English tagger, distilled from spaCy's en_core_web_sm."
    elif language.tagger == "network":
        yield (
            "Texts were tagged by keyx's own English tagger, a small network distilled from spaCy's "
            "en_core_web_md and en_core_web_trf."
        )
    elif language.tagger and corpus.background.tagger_edition >= language.edition:
        yield (
            f"Texts were tagged by keyx's own {language.name} tagger, a conditional random field trained on "
            "Universal Dependencies treebanks."
        )
    else:  # The fit is from a release that had no tagger for the language.
        yield "No tagger was used: a word counted as a noun unless its form or neighbours spoke against it."
    if language.grammar == "plain":
        lists = "reference lists, " if language.bibliography else ""
        yield f"Citations, {lists}formulas and code were left out."
        joining = "number or preposition"
    else:
        if not is_first_edition:
            yield "Citations, reference lists, formulas, code and section labels were left out."
        joining = "number, possessive or preposition"
    terms = f"whole terms (nouns with their modifiers, and any {joining} in the term)"
    if AS_PUBLISHED not in method.options:
        yield f"Candidates were {terms}, their parts, and other short runs of words."
    elif settings.as_published:
        yield "Candidates were nouns with any adjectives before them, (adjective)* (noun)+."
    else:
        yield f"Candidates were {terms}, in place of the published pattern (adjective)* (noun)+."
    stems = {None: "", "porter": "their Porter stems"}.get(language.stemmer, "their Snowball stems")
    word_keys = stems or "their spelling in lower case"
    if language.dictionary or language.inflections or language.base_form_rules:
        yield f"Candidates with the same base forms were one, and words were scored by {word_keys}."
    else:
        yield f"They were compared by {word_keys}."


def _own_stop_list(stop_list: StopList) -> Iterator[str]:
    sentences = len(stop_list.sentences)
    own = {"stop word": len(stop_list.words) - sentences, "stop phrase": len(stop_list.phrases)}
    if added := [counted(count, kind) for kind, count in own.items() if count]:
        yield f"We added {listed(added)} of our own."
    if sentences:
        yield f"We listed {counted(sentences, 'sentence')} from which no phrases were taken."


def _background(corpus: Corpus, method: Method, settings: Settings, short: bool) -> Iterator[str]:
    """Where the topics and word counts came from, as far as the method uses them."""
    if not method.uses_corpus:
        return
    background = corpus.background
    if method.uses == "peers":
        yield from _peers(corpus, settings)
        return
    topical, counted_in = method.uses == "topics" and "topics" not in settings.without, background.vocabulary
    sampled = counted_in.documents < len(corpus.documents)
    if background.borrowed and background.vocabulary.is_foreign:
        yield "The corpus was too small for topics of its own, so each word counted by its uses in its text."
        return
    if background.borrowed:
        also = f" and {_lda_model(corpus)}" if topical else ""
        yield f"Word counts{also} came from another corpus, of {counted_in.documents:,} texts."
    elif topical:
        yield lda_sentences(corpus, short=short)
    else:
        yield f"Word counts came from {_fitted_on(corpus)}."
    if not short and (background.borrowed or sampled or background.missed):
        taken = "its count and its topics" if topical else "its count"
        yield f"A word that those lacked took {taken} from its own text."


def _peers(corpus: Corpus, settings: Settings) -> Iterator[str]:
    """Which texts Learned set each against, if that had an effect."""
    from keyx.engine.rankers.learned.corpus_stages import FEWEST_PEERS

    texts = len(corpus.background.peers or ())
    sees_them = texts > FEWEST_PEERS and settings.model and settings.model.parameters.get("corpus_after")
    if sees_them or _alpha_had_effect(corpus, settings):
        yield f"A phrase's rank also depended on its use in a corpus of {texts:,} distinct texts."


def _alpha_had_effect(corpus: Corpus, settings: Settings) -> bool:
    """On Learned, for which it counts the other texts that mention a phrase."""
    return settings.alpha != ALPHA.default and len(corpus.background.peers or ()) > 1


def lda_sentences(corpus: Corpus, *, short: bool = False) -> str:
    """How the corpus's own topics were fitted."""
    fitted = corpus.background.settings
    if short:
        start = ", started from clusters of the texts," if fitted.start == "clusters" else ""
        return f"We fitted {_lda_model(corpus)}{start} on {_fitted_on(corpus)}."
    passes = variational.PASSES[fitted.start]
    engine = {
        "gibbs": f"Gibbs sampling (tomotopy {version('tomotopy')}",
        "gensim": f"{passes} passes of online variational Bayes (gensim {version('gensim')}",
    }[fitted.engine]
    priors = f"priors {DOCUMENT_PRIOR} and {WORD_PRIOR}; seed {fitted.seed}"
    fit = f"We fitted {_lda_model(corpus)} by {engine}; {priors}) on {_fitted_on(corpus)}."
    return f"{fit} {_FROM_CLUSTERS}" if fitted.start == "clusters" else fit


def _lda_model(corpus: Corpus) -> str:
    return f"an LDA model ({citations.LDA.short}) with {corpus.background.topics.size} topics"


def _fitted_on(corpus: Corpus) -> str:
    background, fitted = corpus.background, corpus.background.vocabulary.documents
    source = (
        f"a random sample of {fitted:,} documents" if fitted < len(corpus.documents) else "these documents"
    )
    is_stale = stop_words_in_topics(background) or background.missed
    return f"{source}, before we last changed the stop words" if is_stale else source


def _options(method: Method, settings: Settings, corpus: Corpus, short: bool) -> Iterator[str]:
    language = corpus.language
    for option, fact in method.facts(settings).items():
        if option is ALPHA and method.uses == "peers":
            if _alpha_had_effect(corpus, settings):
                favoured = "many" if settings.alpha < ALPHA.default else "few"
                yield f"α = {settings.alpha:g} (which favours phrases that {favoured} documents mention)"
        elif option is ALPHA:
            scaling = "as in the paper" if settings.literal_alpha else "min-max scaled, unlike in the paper"
            yield f"α = {settings.alpha:g} (corpus specificity {scaling})"
        elif option is MODEL and settings.model:
            yield _model(method, settings.model, short)
        elif option is WINDOW:
            unit = "candidate words (the papers count all words)" if settings.over_candidates else "tokens"
            yield f"a co-occurrence window of {settings.window} {unit}"
        elif option is DAMPING:
            own = figures_of(settings.model)["damping"] if settings.model else graphs.DAMPING
            yield f"a damping factor of {own if settings.damping is None else settings.damping:g}"
        elif option is KNOWLEDGE_BASE and not (settings.kb or language.in_wordnet):
            yield f"no knowledge base (WordNet does not cover {language.name})"
        elif option is KNOWLEDGE_BASE:
            name = open_index(settings.kb).name
            where = "" if settings.kb else ", in place of Wikipedia"
            yield f"the knowledge base {name} (relatedness clipped to [0, 1]{where})"
        elif option not in _SAID_ELSEWHERE and option.is_notable(settings):
            yield f"the setting “{fact}”"


def _model(method: Method, model: TrainedModel, short: bool) -> str:
    preset = model.name in method.presets and model == method.load_model(model.name)
    if not (data := citations.PRESET_DATA.get(model.name) if preset else ()):
        return f"the trained model “{model.name}”"
    if short:
        return f"keyx's model “{model.name}”"
    works = citations.DATASETS
    named = [f"{name} [{works[name].short}]" if name in works else name for name in data]
    return f"keyx's model “{model.name}” (trained on {listed(named)})"


def _departures(method: Method, settings: Settings) -> Iterator[str]:
    """How a phrase got its score, and what the list left out."""
    if method.sums_words:
        yield f"A phrase scored the sum of its words' scores{_exponent(settings)}."
        if not settings.as_published:
            yield (
                "Unlike in the papers, the sum was multiplied by the phrase's prominence, which grows with "
                "its recurrence and falls with its first position."
            )
    if settings.model and settings.model.parameters.get("says_once"):
        yield "A term was listed as its acronym or its long form, and in at most two variants."
        yield "Among a list's first five phrases, none held another."
    if settings.distinct:
        yield "Phrases that nearly repeated a better one were dropped."


def _exponent(settings: Settings) -> str:
    stored = settings.model.parameters if settings.model and not settings.as_published else {}
    if (exponent := settings.exponent or stored.get("exponent", 1)) == 1:
        return ""
    most = None if settings.exponent else stored.get("exponent_up_to")
    where = f" in texts of up to {most:,} different candidate words" if most else ""
    return f", each raised to the power {exponent:g}{where} (the paper has no exponent)"
