from keyx.analyses.documents import similar
from keyx.engine.pipeline.samples import sample_corpus


def test_nearly_the_same_documents_are_found_where_terms_lead_to_only_a_few(monkeypatch):
    corpus = sample_corpus()
    keyphrases, everyone = [list(each.keyphrases) for each in corpus.documents], range(len(corpus.documents))
    exact = similar.SimilarDocuments(corpus, keyphrases).to(everyone)
    monkeypatch.setattr(similar, "_LED_TO", 5)
    monkeypatch.setattr(similar, "_AT_ONCE", 50)
    pruned = similar.SimilarDocuments(corpus, keyphrases)
    found = pruned.to(everyone)
    assert sum(map(list.__eq__, found, exact)) >= 0.9 * len(exact)
    assert pruned.to([77]) == [found[77]]
