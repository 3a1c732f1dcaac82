from keyx.storage.jobs import Status
from keyx.support.progress import quietly


def through_json(job):
    """The job's result, after both have passed through JSON as they do between processes."""
    received = type(job).from_json(job.to_json())
    assert received == job
    return job.result_of(Status("done", result_json=received.result_json(received.run(quietly))))
