"""The `keyx extract` command that repeats a result, and the files that it needs."""

import io
import json
import zipfile

from keyx.analyses.concepts.thesaurus_files import vocabulary_csv
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.fit_file import background_bytes
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.engine.text.language_choice import NO_PIPELINE
from keyx.engine.words.thesaurus import PreferredLabels


def extract_command(
    corpus: Corpus, settings: Settings, top: int, labels: PreferredLabels | None = None
) -> str:
    """The command, for the folder that `command_files` unpacks to.

    It takes the app's own fit: a new one would differ after a change of stop words, or for a pasted text.
    """
    method, fitted = METHODS[settings.method], corpus.background.settings
    flags = {
        "--no-clean": True,  # the texts are as keyx has already read them
        "--fit fit.npz": method.uses_corpus,
        f"--language {fitted.language}": True,
        f'--spacy-model "{fitted.spacy_model}"': fitted.spacy_model,
        f"--spacy-model {NO_PIPELINE}": not (corpus.language.has_own_models or fitted.spacy_model),
        "--stop-words stop-words.txt": fitted.stop_list.words,
        "--stop-phrases stop-phrases.txt": fitted.stop_list.phrases,
        "--vocabulary vocabulary.csv": labels,
        "--controlled": labels and labels.restricts,
    }
    given = [*filter(flags.get, flags), *method.flags(settings, "model.json", "index.npz")]
    return f"keyx extract corpus.jsonl {' '.join(given)} --top {top} -o keyphrases.csv"


def command_files(
    corpus: Corpus, settings: Settings, top: int, labels: PreferredLabels | None = None
) -> bytes:
    """A ZIP of the command and all the files that it names."""
    command, stop_list = extract_command(corpus, settings, top, labels), corpus.background.settings.stop_list
    # Any other column could be taken for the text.
    records = ({"id": each.id, "title": each.title, "text": each.text} for each in corpus.documents)
    files = {
        "corpus.jsonl": "".join(json.dumps(record) + "\n" for record in records),
        "fit.npz": background_bytes(corpus.background),
        "stop-words.txt": "\n".join(stop_list.words).encode("utf-8-sig"),
        "stop-phrases.txt": "\n".join(stop_list.phrases).encode("utf-8-sig"),
        "vocabulary.csv": labels and vocabulary_csv(labels.entries),
        "model.json": settings.model and settings.model.to_json(),
        "index.npz": settings.kb and settings.kb.read_bytes(),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("command.txt", command + "\n")
        for name, content in files.items():
            if content and name in command.split():
                archive.writestr(name, content)
    return packed.getvalue()
