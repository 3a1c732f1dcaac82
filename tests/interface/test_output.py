"""Where the commands write, and what they say when they cannot."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from keyx.cli import main

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and signals")

SMALL_TEMPORARY_FILES = """
import resource, sys
from keyx.cli import main
from keyx.readers import spool

spool.MB = 1000
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
sys.exit(main())
"""

# A worker imports this script as it starts, and is there when Ctrl-C reaches the whole group.
INTERRUPTED_AS_WORKERS_START = """
import os, signal, time
from keyx.support.workers import processes

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with processes(2, ["json"]):
            time.sleep(60)
    except KeyboardInterrupt:
        print("Stopped")
else:
    os.killpg(0, signal.SIGINT)
"""


@pytest.fixture
def texts(tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text("\n".join(json.dumps({"text": f"Wolves hunt {n} elk in the park."}) for n in range(500)))
    return str(path)


def test_a_file_keeps_its_mode_and_a_link_its_target(texts, tmp_path):
    target, link = tmp_path / "private.jsonl", tmp_path / "latest.jsonl"
    target.touch(0o600)
    link.symlink_to(target.name)
    assert main(["convert", texts, "-o", str(link)]) == 0
    assert link.is_symlink() and len(target.read_text().splitlines()) == 500
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", [".", "loop", "missing/out", "texts.jsonl/out"])
def test_a_place_that_cannot_be_written_is_named(texts, tmp_path, capsys, name):
    (tmp_path / "loop").symlink_to("loop")
    assert main(["convert", texts, "-o", str(tmp_path / name)]) == 1
    assert f"Could not write {tmp_path / name}" in capsys.readouterr().err


def test_convert_refuses_an_ending_that_promises_a_table(texts, tmp_path, capsys):
    assert main(["convert", texts, "-o", str(tmp_path / "corpus.csv")]) == 1
    assert "does not write .csv" in capsys.readouterr().err and not (tmp_path / "corpus.csv").exists()


def test_output_to_dev_stdout_adds_to_the_file_behind_it(texts, tmp_path):
    (log := tmp_path / "log").write_text("Earlier\n")
    with log.open("a") as file:
        subprocess.run([sys.executable, "-m", "keyx", "convert", texts, "-o", "/dev/stdout"], stdout=file)
    lines = log.read_text().splitlines()
    assert (lines[0], len(lines)) == ("Earlier", 501)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("more", [[], ["--help"], ["-o", "/dev/full"]])
def test_a_full_standard_output_is_named(texts, more):
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "keyx", "convert", texts, *more]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 1
    assert ended.stderr.splitlines()[-1].startswith(
        "Error: Could not write to standard output: No space left"
    )
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize("room", [100, 20_000])
def test_a_full_temporary_folder_is_named_and_gives_no_part_of_the_result(texts, tmp_path, room):
    command = [sys.executable, "-c", SMALL_TEMPORARY_FILES.format(room=room), "convert", texts]
    ended = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"TMPDIR": str(tmp_path)}
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    [message] = ended.stderr.splitlines()
    assert message.startswith(f"Error: Could not keep the documents in {tmp_path}") and "TMPDIR" in message


def test_ctrl_c_as_the_workers_start_prints_no_traceback(tmp_path):
    (script := tmp_path / "interrupted.py").write_text(INTERRUPTED_AS_WORKERS_START)
    ended = subprocess.run([sys.executable, script], capture_output=True, text=True, start_new_session=True)
    assert (ended.stdout, ended.stderr) == ("Stopped\n", "")
