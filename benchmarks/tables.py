"""What a table, or a fuller format of output, costs beside the same text in plain lines."""

import csv
import json
from itertools import islice
from pathlib import Path

from common import JVNTAGGER, SHARED, side_by_side, write_lines

from jflexcrfs.support.reading import read_lines

COLUMNS = ("lines", "CSV", "JSON Lines", "lines to `jsonl`", "lines to `conllu`")
ROWS = 8000
TEXTS = {"segment": "vi-wikipedia", "tag": "vi-wikipedia", "ner tag": "ar-classical-openiti"}


def main(scratch: Path) -> None:
    """Print the CPU seconds of plain lines, and each other cost as a multiple of those."""
    for command, name in TEXTS.items():
        texts = [line for _, line in islice(read_lines(SHARED / f"plain/{name}.txt.xz"), ROWS)]
        lines = write_lines(scratch / "text.txt", texts)
        records = write_lines(
            scratch / "text.jsonl", [json.dumps({"id": at, "text": text}) for at, text in enumerate(texts)]
        )
        with open(table := scratch / "text.csv", "w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("id", "text"), *enumerate(texts)])
        inputs = [[lines], [table, "--column=text"], [records, "--column=text"]]
        if command != "segment":
            inputs += [[lines, "--format=jsonl"], [lines, "--format=conllu"]]
        plain, *others = side_by_side([[*JVNTAGGER, *command.split(), *more] for more in inputs], 3)
        ratios = [f"{cost.seconds / plain.seconds:.2f}×" for cost in others]
        print(f"| {command} | {plain.seconds:.2f} s", *ratios, sep=" | ", end=" |\n", flush=True)
