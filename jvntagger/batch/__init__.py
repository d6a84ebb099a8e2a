"""Running a function over the text of many files, in bounded batches, with safe output."""

from jvntagger.batch.ledger import Ledger
from jvntagger.batch.planning import Task, plan_tasks
from jvntagger.batch.running import Failure, Job, report_failures, run_job
from jvntagger.batch.workers import Workers

__all__ = [
    "Failure",
    "Job",
    "Ledger",
    "Task",
    "Workers",
    "plan_tasks",
    "report_failures",
    "run_job",
]
