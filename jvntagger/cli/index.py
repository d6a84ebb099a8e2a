"""`jvntagger ner index`."""

import os
import sys
from contextlib import nullcontext

from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import STDIN
from jflexcrfs.writing import encode, refuse_overwriting, replacing
from jvntagger.cli.options import Arguments, command, list_files, value, workers_of
from jvntagger.cli.text import listing_recognizer, shape_of
from jvntagger.formats.folders import find_inputs
from jvntagger.ner.index import build_index
from jvntagger.ner.indexformats import INDEX_FORMATS


@command(
    "paths --encoding --paragraphs --column --model --lang --accurate --encoder --confidence"
    " --gazetteer --list-encoding --jobs --scheduler",
    output=value("FILE", "(default: standard output)"),
    format={"choices": INDEX_FORMATS, "help": "(default: json or html if the output is so named, else tsv)"},
)
def ner_index(arguments: Arguments) -> int:
    """List each name of some texts or OpenITI books, with its type, its count and where it occurs."""
    stage = listing_recognizer(arguments)
    if arguments.accurate or arguments.encoder:
        stage = stage.accurate(arguments.encoder)
    shape, output = shape_of(arguments, stage), None if arguments.output == STDIN else arguments.output
    sources = [
        path for path, _ in find_inputs(arguments.paths or [STDIN], arguments.encoding, shape.unwanted).found
    ]
    suffix = os.path.splitext(output or "")[1][1:].lower()
    write = INDEX_FORMATS[arguments.format or (suffix if suffix in INDEX_FORMATS else "tsv")]
    if arguments.confidence and write is INDEX_FORMATS["tsv"]:
        raise UsageError("--confidence needs --format json or html")
    refuse_overwriting([*sources, *list_files(arguments)], [output] if output else [])
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        workers = workers_of(arguments, sources)
        entries = build_index(
            stage, sources, shape, arguments.encoding, workers, confidence=arguments.confidence
        )
        stream.write(encode(write(entries)))
    return 0
