"""Training and the `crf` command, beside python-crfsuite."""

import lzma
import shutil
import time
from dataclasses import replace
from pathlib import Path

from common import JAVA, PEERS, PYTHON, Cost, report, run_once, side_by_side, write_lines
from peers import crfsuite_train

from jflexcrfs import Options
from jflexcrfs.dataset import Dataset
from jflexcrfs.formats.datafile import read_labelled
from jflexcrfs.training import train

OPTIONS = Options(cp_rare_threshold=2, num_iterations=30)


def evaluation_cost(data: Dataset, options: Options) -> Cost:
    """Give the CPU time for each evaluation, the optimiser's own work included."""
    moments: list[float] = []
    train(data, options, lambda _: moments.append(time.process_time()))
    return Cost((moments[-1] - moments[0]) / (len(moments) - 1))


def main(scratch: Path) -> None:
    """Print the rows."""
    for name in ("train.tagged", "test.tagged"):
        (scratch / name).write_bytes(lzma.decompress((JAVA / f"maxent-training/{name}.xz").read_bytes()))
    shutil.copyfile(JAVA / "maxent-training/option.txt", scratch / "maxent.txt")
    path, model = scratch / "train.tagged", scratch / "model.crfsuite"
    data = Dataset.of(read_labelled(path))
    first = evaluation_cost(data, OPTIONS)
    report(
        "first order, each evaluation",
        first,
        "python-crfsuite",
        Cost(crfsuite_train(str(path), str(model), 30)),
    )
    second = evaluation_cost(data, replace(OPTIONS, order=2, num_iterations=4))
    report("first order against second order, each evaluation", first, "second order", second)
    marked = replace(data, predicates=[f"#{name}" for name in data.predicates])
    second = evaluation_cost(marked, replace(OPTIONS, order=2, num_iterations=4))
    report("the same with pair features for every predicate", first, "second order", second)

    ours = run_once([*PYTHON, "-m", "jmaxent.Trainer", "-all", "-d", scratch, "-o", "maxent.txt"])
    report(
        "`Trainer -all`, 150 iterations",
        ours,
        "python-crfsuite, 50,",
        run_once([*PEERS, "crfsuite-train", path, model]),
    )
    crf = [*PYTHON, "-m", "jflexcrfs", "-d", scratch, "-o", "option.txt"]
    write_lines(scratch / "option.txt", ["cp_rare_threshold=2", "order=2", "num_iterations=2"])
    report("`crf -trn` at second order, 2 evaluations", run_once([*crf, "-trn"]))
    write_lines(scratch / "option.txt", ["cp_rare_threshold=2"])
    run_once([*crf, "-trn"])
    for name in ("test.tagged", "train.tagged"):
        lines = (scratch / name).read_text("utf-8").split("\n")
        unlabelled = write_lines(scratch / "data.untagged", [line.rpartition(" ")[0] for line in lines])
        ours, theirs = side_by_side([[*crf, "-prd"], [*PEERS, "crfsuite-tag", unlabelled, model]])
        report(f"`crf -prd` on the tokens of `{name}`", ours, "python-crfsuite", theirs)
