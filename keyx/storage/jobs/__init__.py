"""Long work in another process, which outlasts the page that asked for it. Each kind is a `Job`."""

from keyx.storage.jobs.job import Job
from keyx.storage.jobs.job_control import cancel, end_guests_work, forget, forget_about, start, status
from keyx.storage.jobs.job_ledger import Status

__all__ = ["Job", "Status", "cancel", "end_guests_work", "forget", "forget_about", "start", "status"]
