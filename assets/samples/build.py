"""Fit the sample abstracts, so that the app opens at once. Run it when the texts or the tagger change."""

from keyx.engine.pipeline import fit
from keyx.engine.pipeline.fit_file import write_fit
from keyx.engine.pipeline.samples import SAMPLE_FIT, sample_documents
from keyx.engine.settings import FitSettings
from keyx.support.files import written_atomically

if __name__ == "__main__":
    corpus = fit(sample_documents(), FitSettings())
    with written_atomically(SAMPLE_FIT) as file:
        write_fit(corpus, file)
    print(*corpus.background.topic_names, sep="\n")
