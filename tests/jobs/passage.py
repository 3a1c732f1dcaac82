from keyx.storage.jobs import Status
from keyx.support.progress import quietly
from tests.owner import owners_workspace


def through_json(job):
    """The job's result, after both have passed through JSON as they do between processes."""
    workspace = owners_workspace()
    received = type(job).from_json(job.to_json(workspace), workspace)
    assert received == job
    return job.result_of(Status("done", result_json=received.result_json(received.run(workspace, quietly))))
