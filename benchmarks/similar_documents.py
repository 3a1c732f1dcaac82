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
from keyx.analyses.concepts.nominations import ranked_nominations
from keyx.engine.documents import Document
from keyx.engine.pipeline import fit
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.similarity import document_vectors, nearest, weights_by_rank
from keyx.engine.words.stems import stem_key
from keyx.readers import without_copies

NEAREST, COMMON = 5, 0.05


def share_with_a_keyword(vectors: csr_array, documents: list[Document]) -> float:
    keywords = [set(map(stem_key, document.keyphrases)) for document in documents]
    uses = Counter(key for own in keywords for key in own)
    telling = [{key for key in own if uses[key] <= COMMON * len(documents)} for own in keywords]
    rows, _ = nearest(vectors, vectors, NEAREST, np.arange(len(documents)))
    pairs = [(own, other) for own, others in zip(telling, rows.tolist(), strict=True) for other in others]
    return sum(other >= 0 and bool(own & telling[other]) for own, other in pairs) / len(pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="with authors' keywords, and the column field")
    parser.add_argument("fields", nargs="*", help="all, if none is named")
    arguments = parser.parse_args()
    fields = defaultdict(list)
    for document in keyx.read(arguments.abstracts):
        fields[document.metadata["field"]].append(document)
    print("| Field | Abstracts | Plain TF-IDF | keyx's stems | and keyphrases |")
    print("|---|---:|---:|---:|---:|")
    for field in arguments.fields or sorted(fields):
        documents = without_copies(fields[field])
        corpus = fit(documents, FitSettings())
        phrases = list(map(weights_by_rank, ranked_nominations(corpus, Settings("learned"))))
        plain = TfidfVectorizer(stop_words="english", sublinear_tf=True)
        rivals = (
            csr_array(plain.fit_transform([document.content for document in documents])),
            document_vectors(documents, corpus.tokens),
            document_vectors(documents, corpus.tokens, phrases=phrases),
        )
        shares = " | ".join(f"{share_with_a_keyword(vectors, documents):.3f}" for vectors in rivals)
        print(f"| {field} | {len(documents)} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
