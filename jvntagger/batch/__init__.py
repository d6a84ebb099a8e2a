"""Running a function over the text of many files, in bounded batches, with safe output."""

from jvntagger.batch.planning import Task, plan_tasks
from jvntagger.batch.running import Failure, Job, Piece, report_failures, run_job

__all__ = [
    "Failure",
    "Job",
    "Piece",
    "Task",
    "plan_tasks",
    "report_failures",
    "run_job",
]
