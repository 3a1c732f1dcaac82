"""A Dask cluster of this test's own, on loopback."""

import json
import random
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import keyx
from keyx.cli import main
from keyx.engine.pipeline import batches
from keyx.engine.pipeline import cluster as clusters
from keyx.engine.pipeline.samples import sample_documents
from keyx.engine.pipeline.streaming import extract_all
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings

distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
pytestmark = pytest.mark.filterwarnings("ignore::keyx.KeyxWarning")

STORIES = Path(__file__).parents[1] / "languages" / "stories.jsonl"
# Model-written. Snowball has no stemmer for Ukrainian.
UKRAINIAN = (
    "Національний банк підвищив облікову ставку. Уряд ухвалив державний бюджет на наступний рік. "
    "Сонячна енергія дешевшає в південних областях. Міська рада відкрила нову лікарню. "
    "Облікова ставка впливає на державний бюджет. Сильна посуха знищила врожай пшениці"
)
DOCUMENTS = 30
RUNS = [
    "extract english --from-gold --alpha 0.8",
    *(f"extract english --method {method}" for method in ("textrank", "positionrank", "multipartiterank")),
    *(f"extract english --method learned --top auto --model {name}" for name in METHODS["learned"].presets),
    *(f"extract french --method {method}" for method in ("sr", "learned", "multipartiterank")),
    *(
        f"extract {texts} --method {method}"
        for texts in ("mixed", "ukrainian")
        for method in ("sr", "learned")
    ),
    "concepts english",
    "concepts english --method sr",
    "concepts english --from-gold",
    "concepts french",
]


def local_cluster(workers):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, memory_limit=0, **loopback)


@pytest.fixture(scope="module")
def two_workers():
    with local_cluster(2) as started:
        yield started


def test_the_command_prints_the_same_on_a_cluster(two_workers, many_abstracts):
    command = [sys.executable, "-m", "keyx", "extract", many_abstracts, "--format", "jsonl"]
    command += ["--method", "sr", "--topics", "8"]
    there = subprocess.check_output([*command, "--scheduler", two_workers.scheduler_address])
    assert there == subprocess.check_output([*command, "--jobs", "1"])


@pytest.fixture
def printed(tmp_path, capsys, monkeypatch):
    """What one of RUNS prints. Its texts make five batches, which is enough to be spread."""
    monkeypatch.setattr(batches, "_DOCUMENTS", DOCUMENTS // 5)
    stories = [json.loads(line) for line in STORIES.read_text(encoding="utf-8").splitlines()]
    french = " ".join(story["text"] for story in stories if story["language"] == "fr")
    english = [{"text": one.content, "keywords": one.keyphrases} for one in sample_documents()[:DOCUMENTS]]
    corpora = {"english": english, "french": recombined(french), "ukrainian": recombined(UKRAINIAN)}
    corpora["mixed"] = [*corpora["french"][:18], *english[:6], *stories[4:10]]

    def run(words, *flags):
        command, texts, *options = words.split()
        records = (record | {"year": 2000 + place // 3} for place, record in enumerate(corpora[texts]))
        (source := tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        assert main([command, str(source), "--format", "jsonl", *options, *flags]) == 0
        out, err = capsys.readouterr()
        assert texts not in ("french", "ukrainian") or f"are in {texts.title()}" in err
        assert out.count('"phrase"' if command == "extract" else '"concept"') >= DOCUMENTS
        return out

    return run


def recombined(text):
    draw = random.Random(0)
    return [{"text": ". ".join(draw.sample(text.split(". "), 4))} for _ in range(DOCUMENTS)]


@pytest.mark.slow
@pytest.mark.parametrize("run", RUNS)
def test_a_cluster_changes_no_method_language_or_concept(two_workers, printed, run):
    before = two_workers.scheduler.n_tasks
    assert printed(run, "--scheduler", two_workers.scheduler_address) == printed(run, "--jobs", "1")
    assert two_workers.scheduler.n_tasks > before + 5


@pytest.mark.parametrize("peer_batches", [3, 5], ids=["a sample", "all"])
def test_a_cluster_ranks_against_the_same_peers(two_workers, printed, monkeypatch, peer_batches):
    monkeypatch.setattr("keyx.engine.pipeline.streaming.MOST_BATCHES", peer_batches)
    there = printed("extract english", "--scheduler", two_workers.scheduler_address)
    assert there == printed("extract english", "--jobs", "1")
    monkeypatch.setattr("keyx.engine.pipeline.streaming.MOST_BATCHES", 1)  # Too few peers to count.
    assert there != printed("extract english", "--jobs", "1")


@pytest.mark.slow
@pytest.mark.parametrize("run", ["extract mixed --method learned", "concepts french --method sr"])
def test_a_second_process_changes_no_language_or_concept(printed, run):
    assert printed(run, "--jobs", "2") == printed(run, "--jobs", "1")


def test_a_worker_killed_in_mid_run_changes_nothing(two_workers, many_abstracts):
    work = keyx.read(many_abstracts), FitSettings(topics=8), Settings("seafarer"), 10
    killed = []

    def kill_once_in_each_stage(share, step):
        stage = step.split()[0]
        if "documents" in step and stage not in killed:
            psutil.Process(two_workers.workers[len(killed)].pid).kill()
            killed.append(stage)

    with clusters.cluster(two_workers.scheduler_address) as spread:
        found = list(extract_all(*work, spread=spread, progress=kill_once_in_each_stage))
    assert killed == ["Tagging", "Ranking"]
    assert found == list(extract_all(*work))


def test_an_unreachable_scheduler_is_named(many_abstracts, capsys, monkeypatch):
    monkeypatch.setattr(clusters, "_SECONDS_TO_CONNECT", 1)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        assert main(["extract", str(many_abstracts), "--scheduler", address]) == 1
    assert f"No Dask scheduler answers at {address}" in capsys.readouterr().err


def test_a_scheduler_without_workers_is_named(many_abstracts, capsys, monkeypatch):
    monkeypatch.setattr(clusters, "_SECONDS_FOR_A_WORKER", 1)
    with local_cluster(0) as empty:
        assert main(["extract", str(many_abstracts), "--scheduler", empty.scheduler_address]) == 1
    assert "has no workers" in capsys.readouterr().err
