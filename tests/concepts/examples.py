"""Small corpora whose keyphrases are given, so that no method has a say in what is tested."""

from functools import cache

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.term_index import index_terms
from keyx.engine.text.tagging import tag
from keyx.engine.words.thesaurus import Thesaurus


@cache
def indexed(*rows):
    """Each row is a text, a bar, and its keyphrases between semicolons."""
    texts, keyphrases = zip(*(row.split("|") for row in rows), strict=True)
    nominations = [[phrase.strip() for phrase in each.split(";") if phrase.strip()] for each in keyphrases]
    return index_terms(PieceText(tag(list(texts), None)), nominations)


def listed(rows, thesaurus=None):
    """The best concepts: each label with the number of documents that mention it, and its variants."""
    concepts = ConceptList(indexed(*rows), thesaurus or Thesaurus())
    counts = concepts.among()
    return {
        concepts.label(each): (counts.mentioning[each], set(concepts.variants(each)))
        for each in counts.best(50).tolist()
    }


def planted(mentions):
    """Concepts called term0x, term1x and so on, in the documents that a matrix (concepts, documents) says."""
    names = np.array([f"term{row}x" for row in range(len(mentions))])
    text = PieceText(tag(["Text."] * mentions.shape[1], None))
    return ConceptList(index_terms(text, [names[column].tolist() for column in mentions.T]), Thesaurus())
