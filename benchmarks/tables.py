"""What a table costs beside the same text in lines: python benchmarks/tables.py"""

import csv
import json
import tempfile
from itertools import islice
from pathlib import Path

from common import JVNTAGGER, SHARED, side_by_side, write_lines

from jflexcrfs.support.reading import read_lines

ROWS = 8000
TEXTS = {"segment": "vi-wikipedia", "tag": "vi-wikipedia", "ner tag": "ar-classical-openiti"}


def main(scratch: Path) -> None:
    """Print CPU seconds for lines, CSV and JSON Lines. The last is set beside lines with the same kind of output."""
    print("| command | lines | CSV | lines, to JSON Lines | JSON Lines |")
    for command, name in TEXTS.items():
        texts = [line for _, line in islice(read_lines(SHARED / f"plain/{name}.txt.xz"), ROWS)]
        lines = write_lines(scratch / "text.txt", texts)
        records = write_lines(
            scratch / "text.jsonl", [json.dumps({"id": at, "text": text}) for at, text in enumerate(texts)]
        )
        with open(table := scratch / "text.csv", "w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("id", "text"), *enumerate(texts)])
        as_json = ["--format=jsonl"] * (command != "segment")
        inputs = [[lines], [table, "--column=text"], [lines, *as_json], [records, "--column=text"]]
        costs = side_by_side([[*JVNTAGGER, *command.split(), *more] for more in inputs], 3)
        print(f"| {command}", *(f"{cost.seconds:.2f} s" for cost in costs), sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
