import sys

from keyx.storage.jobs.job_runner import perform

if __name__ == "__main__":
    perform(sys.argv[1])
