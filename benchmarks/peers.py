"""The other tools, doing the benchmarks' jobs as their own documentation shows: `peers.py JOB FILE...`."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path


def line_function(job: str) -> Callable[[str], str]:
    """Import a peer, and give what it does to one line."""
    if job.startswith("underthesea"):
        import underthesea

        if job == "underthesea-segment":
            return lambda line: underthesea.word_tokenize(line, format="text")
        return lambda line: " ".join(map("/".join, underthesea.pos_tag(line)))
    if job == "pyvi-segment":
        from pyvi import ViTokenizer

        return ViTokenizer.tokenize
    from pyvi import ViPosTagger

    prepare = line_function("pyvi-segment") if job == "pyvi-both" else str
    return lambda line: " ".join(map("/".join, zip(*ViPosTagger.postagging(prepare(line)), strict=True)))


def sequences(path: str) -> Iterator[list[list[str]]]:
    """Read a FlexCRFs data file."""
    rows = []
    with open(path, encoding="utf-8") as stream:
        for line in stream:
            if fields := line.split():
                rows.append(fields)
            elif rows:
                yield rows
                rows = []


def crfsuite_train(data: str, model: str, iterations: int) -> float:
    """Train on the features that FlexCRFs' thresholds keep, and give the CPU time for each evaluation."""
    import pycrfsuite

    trainer = pycrfsuite.Trainer(
        params={"max_iterations": iterations, "c2": 0.005, "feature.minfreq": 2}, verbose=False
    )
    for rows in sequences(data):
        trainer.append([row[:-1] for row in rows], [row[-1] for row in rows])
    moments = []
    trainer.message = lambda text: (
        trainer.logparser.feed(text) == "iteration" and moments.append(time.process_time())
    )
    trainer.train(model)
    return (moments[-1] - moments[0]) / sum(
        step["linesearch_trials"] for step in trainer.logparser.iterations[1:]
    )


def crfsuite_tag(data: str, model: str) -> None:
    """Read a file, tag it, and write it with its labels."""
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    with open(f"{data}.peer", "w", encoding="utf-8") as output:
        for rows in sequences(data):
            output.writelines(
                f"{' '.join(row)} {label}\n" for row, label in zip(rows, tagger.tag(rows), strict=True)
            )
            output.write("\n")


def main(job: str, *paths: str) -> None:
    """Do a job on some files."""
    if job == "crfsuite-train":
        crfsuite_train(paths[0], paths[1], 50)
    elif job == "crfsuite-tag":
        crfsuite_tag(*paths)
    else:
        function = line_function(job)
        for path in map(Path, paths):
            for file in sorted(path.glob("*.seg")) if path.is_dir() else [path]:
                with (
                    file.open(encoding="utf-8") as lines,
                    open(f"{file}.peer", "w", encoding="utf-8") as output,
                ):
                    output.writelines(function(line.strip()) + "\n" for line in lines if line.strip())


if __name__ == "__main__":
    main(*sys.argv[1:])
