"""Long work in another process, which outlasts the page that asked for it. Each kind is a `Job`."""

from keyx.storage.jobs.job import Job
from keyx.storage.jobs.job_control import Jobs, end_guests_work
from keyx.storage.jobs.job_ledger import Status

__all__ = ["Job", "Jobs", "Status", "end_guests_work"]
