"""Time and memory of `keyx kb build` against the size of its input, and the speed of relatedness."""

import bz2
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from gensim.test.utils import datapath

from keyx.engine.knowledge import open_index
from keyx.engine.knowledge.link_graph import LinkGraph
from keyx.engine.knowledge.link_index import overlaps
from keyx.engine.knowledge.wiki_dumps import read_dump
from keyx.engine.words.stems import stem_key

EXCERPT = Path(datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"))
LIST_TITLES = 50_000


def write_dump(path: Path, copies: int) -> str:
    """Copies of a real excerpt, each with titles of its own, so that the titles grow with the dump."""
    excerpt = bz2.decompress(EXCERPT.read_bytes()).decode()
    start, stop = excerpt.index("<page>"), excerpt.rindex("</mediawiki>")
    with bz2.open(path, "wt", encoding="utf-8") as dump:
        dump.write(excerpt[:start])
        for copy in range(copies):
            titles = r'(<title>|<redirect title="|\[\[)(?=[^:\]<]*[\]<|])'
            dump.write(re.sub(titles, rf"\g<1>Q{copy}", excerpt[start:stop]))
        dump.write(excerpt[stop:])
    graph = LinkGraph("")
    with bz2.open(path) as written:
        read_dump(written, graph)
        return f"dump, {written.tell() / 1e6:.0f} MB of XML | {graph.titles:,} | {graph.links:,}"


def write_list(path: Path, links: int) -> str:
    """Random links among a fixed number of titles, so that only the links grow."""
    pairs = np.random.default_rng(0).integers(LIST_TITLES, size=(links, 2))
    np.savetxt(path, pairs, fmt="Page%d", delimiter="\t")
    return f"list, {path.stat().st_size / 1e6:.0f} MB | {LIST_TITLES:,} | {links:,}"


def build(source: Path) -> str:
    output = source.with_name("index.npz")
    command = [sys.executable, "-m", "keyx", "kb", "build", str(source), "-o", str(output)]
    seconds, peak = 0.0, 0
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                seconds, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            raise SystemExit(f"Failed: {' '.join(command)}")
    return f"{seconds:.1f} | {peak / 1e6:.0f} | {output.stat().st_size / 1e6:.1f}"


def milliseconds(work: Callable[[], object], times: int = 1) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start) / times


def relatedness_speed() -> None:
    print(f"Opening WordNet: {milliseconds(open_index):.0f} ms")
    index = open_index()
    stories = Path(datapath("lee_background.cor")).read_text(encoding="utf-8").splitlines()
    words = [list(dict.fromkeys(map(stem_key, re.findall(r"\w{5,}", story))))[:40] for story in stories]
    documents = list(map(index.rows, words))
    sets = [[index.links[index.bounds[row] : index.bounds[row + 1]] for row in rows] for rows in documents]
    whole = milliseconds(lambda: [index.relatedness(rows, rows) for rows in documents], len(documents))
    plain = milliseconds(lambda: [overlaps(each, each, index.pages) for each in sets], len(documents))
    print(f"40 words against themselves: {whole:.2f} ms; {whole / plain:.2f} of a sparse product alone")
    common = np.argsort(-np.diff(index.bounds))[:10_000]
    block = milliseconds(lambda: index.relatedness(common[::20], common))
    print(f"500 against 10,000 common words: {block:.0f} ms")


def main() -> None:
    relatedness_speed()
    print("\n| input | titles | links | CPU seconds | peak MB | index MB |\n|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        dump, links = Path(folder, "dump.xml.bz2"), Path(folder, "links.tsv")
        for copies in (1, 8):
            print(f"| {write_dump(dump, copies)} | {build(dump)} |", flush=True)
        for count in (250_000, 1_000_000):
            print(f"| {write_list(links, count)} | {build(links)} |", flush=True)


if __name__ == "__main__":
    main()
