"""Similar documents against plain TF-IDF. Run it as `python -m benchmarks.similar_documents`.

The measure is the share of a document's five nearest that have one of its authors' keywords, leaving out the
keywords of over 5% of the field.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

import keyx
from keyx.analyses.concepts.term_index import ranked_nominations
from keyx.analyses.documents.similar import SimilarDocuments
from keyx.engine.documents import Document
from keyx.engine.pipeline import fit
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.similarity import nearest
from keyx.engine.words.stems import stem_key
from keyx.readers import without_copies

NEAREST, COMMON = 5, 0.05


def share_with_a_keyword(nearest_five: list[list[int]], documents: list[Document]) -> float:
    keywords = [set(map(stem_key, document.keyphrases)) for document in documents]
    uses = Counter(key for own in keywords for key in own)
    telling = [{key for key in own if uses[key] <= COMMON * len(documents)} for own in keywords]
    pairs = [(own, other) for own, others in zip(telling, nearest_five, strict=True) for other in others]
    return sum(bool(own & telling[other]) for own, other in pairs) / (NEAREST * len(documents))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="with authors' keywords, and the column field")
    parser.add_argument("fields", nargs="*", help="all, if none is named")
    arguments = parser.parse_args()
    fields = defaultdict(list)
    for document in keyx.read(arguments.abstracts):
        fields[document.metadata["field"]].append(document)
    print("| Field | Abstracts | Plain TF-IDF | keyx, by stems alone | keyx |")
    print("|---|---:|---:|---:|---:|")
    for field in arguments.fields or sorted(fields):
        documents = without_copies(fields[field])
        corpus = fit(documents, FitSettings(topics=5))
        keyphrases, numbers = ranked_nominations(corpus, Settings("learned")), range(len(documents))
        plain = TfidfVectorizer(stop_words="english", sublinear_tf=True)
        vectors = csr_array(plain.fit_transform([document.content for document in documents]))
        rivals = (
            nearest(vectors, vectors, NEAREST, np.array(numbers))[0].tolist(),
            SimilarDocuments(corpus, None).to(numbers, NEAREST),
            SimilarDocuments(corpus, keyphrases).to(numbers, NEAREST),
        )
        shares = " | ".join(f"{share_with_a_keyword(each, documents):.3f}" for each in rivals)
        print(f"| {field} | {len(documents)} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
