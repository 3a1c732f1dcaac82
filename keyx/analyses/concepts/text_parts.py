"""Where concepts stand in the documents' titles, texts and keywords, so that each can be cut shorter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.support.arrays import Indices, places_in


@dataclass(frozen=True, eq=False)
class Part:
    """One part of all documents, such as their titles, with the mentions of some items in it."""

    lengths: Indices  # (documents,) 0 where a document lacks it
    item: Indices  # (mentions,)
    document: Indices  # (mentions,)
    place: Indices | None = None  # (mentions,) how many of its words come first; None if it has no order


def parts_of(concept_list: ConceptList, concepts: Indices, phrases: Sequence[str] = ()) -> list[Part]:
    """The titles, the texts and the keyphrases. The items are these concepts, and then these phrases."""
    index, text = concept_list.index, concept_list.index.text
    item_of = np.full(concept_list.size + 1, -1)
    item_of[concepts] = np.arange(len(concepts))
    items, pieces = [item_of[concept_list.concept][index.mentions.spelling]], [index.mentions.first]
    for number, phrase in enumerate(phrases, len(concepts)):
        pieces.append(text.find({text.keys.key(phrase)}).first)
        items.append(np.full(len(pieces[-1]), number))
    item, piece = np.concatenate(items), np.concatenate(pieces)
    item, piece = item[item >= 0], piece[item >= 0]
    # A shorter text lacks whole sentences, so an item counts once in each.
    order, count = np.argsort(piece, kind="stable"), len(concepts) + len(phrases)
    once = order[np.unique(text.sentence_of(piece[order]) * count + item[order], return_index=True)[1]]
    item, document, word = item[once], text.document[piece[once]], text.word[piece[once]]
    titled, in_text = text.in_title[piece[once]], word - text.title_lengths[document]

    listed, listing = concept_list.nominated[concepts].nonzero()
    if index.ranked:  # What a method took from the text would bring back the words that are cut off.
        written = np.unique(document.astype(int) * count + item)
        apart = places_in(written, listing.astype(int) * count + listed) < 0
        listed, listing = listed[apart], listing[apart]
    return [
        Part(text.title_lengths, item[titled], document[titled], word[titled]),
        Part(text.lengths - text.title_lengths, item[~titled], document[~titled], in_text[~titled]),
        Part(np.bincount(index.nominated.indices, minlength=len(text.lengths)), listed, listing),
    ]
