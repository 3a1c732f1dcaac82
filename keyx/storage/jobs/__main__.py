import sys
from pathlib import Path

from keyx.storage.jobs.job_runner import perform

if __name__ == "__main__":
    perform(Path(sys.argv[1]), sys.argv[2])
