"""The folder of a stage: a model, its template, and the lists that its attributes consult."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, partial

from jflexcrfs.decoder import Decoder
from jflexcrfs.formats.folder import ENGINE_FILES, ModelFolder, Parser, replacing_model
from jflexcrfs.formats.manifest import Manifest
from jflexcrfs.formats.modelfile import parse_crf, write_crf_folder
from jflexcrfs.formats.optionfile import OPTION_FILE
from jflexcrfs.formats.sections import MAXENT_RULE, Section
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath, split_lines
from jflexcrfs.writing import encode, replacing, write_text
from jmaxent.modelfile import parse_maxent, write_maxent
from jmaxent.options import format_maxent_options
from jvntagger.features.tables import build_tables
from jvntagger.features.template import Template
from jvntagger.features.templatefile import TEMPLATE_FILE, TemplateFile, read_template, write_template

MAXENT_DECIMALS = 6
# What a folder without a manifest may hold: Java's parts, and those of format version 1.
UNLISTED_PARTS = (
    *(
        home + name
        for home in ("", "tokenizer/", "names/", "pos/")
        for name in (*ENGINE_FILES, TEMPLATE_FILE)
    ),
    *("ComputerDict.txt", "tagclasses.tsv", "knownwords.txt", "wordlist.txt"),
    *("VNDic_UTF-8.txt", "vnlocations.txt", "vnpernames.txt"),
    *("classes.tsv.xz", "gazetteers.tsv", "memory.tsv"),
)


class StageFolder(ModelFolder):
    """A stage's folder on disk. Its model is a CRF or a MaxEnt one, unless `parse` insists on either."""

    _parse: Parser | None = None

    def __init__(self, path: StrPath, parse: Parser | None = None) -> None:
        super().__init__(path)
        self._parse = parse

    @cached_property
    def template(self) -> TemplateFile:
        """The task and the entries."""
        return read_template(self.locate(TEMPLATE_FILE))

    @property
    def parts(self) -> list[str]:
        """The names of the model's files."""
        if self.manifest:
            return [name for name in self.manifest.parts if os.path.isfile(self.locate(name))]
        return list(filter(self.has, dict.fromkeys([self.model_file, *UNLISTED_PARTS])))

    def lines(self, name: str) -> list[str]:
        """Read a part that is text."""
        try:
            return split_lines(self.read(name).decode("utf-8-sig").replace("\r\n", "\n"))
        except UnicodeDecodeError:
            raise FormatError(f"{self.locate(name)}: the file is damaged: it is not UTF-8 text") from None

    def counted_lines(self, name: str) -> list[str]:
        """Read a part that `counted` made."""
        count, *lines = self.lines(name) or [""]
        if count != str(len(lines)):
            raise FormatError(
                f"{self.locate(name)}: the file is cut off or changed: its first line must count the others"
            )
        return lines

    def decoder_for(self, template: Template | None) -> Decoder:
        """Open the model, with the tables for a template."""
        if template is None:
            return self.decoder(self._parse or parse_either)
        kinds = [(kind, item.column, item.flags) for kind, item in template.attributes.items()]
        return self.decoder(
            self._parse or parse_either, (repr(kinds + template.names), partial(build_tables, template))
        )

    def write(self, path: str) -> None:
        """Put the model's files into an empty folder."""
        for name in self.parts:
            os.makedirs(os.path.dirname(os.path.join(path, name)), exist_ok=True)
            with replacing(os.path.join(path, name)) as stream:
                stream.write(self.read(name))


class Draft(StageFolder):
    """A folder that is only in memory. Training gives it its `model`."""

    def __init__(self, template: TemplateFile, files: Mapping[str, bytes]) -> None:
        self.path, self.manifest = "", None
        self.template, self.files = template, dict(files)
        self.model: Model | None = None

    def __str__(self) -> str:
        return (
            f"{len(self.model.labels)} labels, {len(self.model.weights):,} features"
            if self.model
            else "no model"
        )

    @property
    def parts(self) -> list[str]:
        return list(self.files)

    def has(self, name: str) -> bool:
        return name in self.files

    def read(self, name: str) -> bytes:
        return self.files[name]

    def decoder_for(self, template: Template | None) -> Decoder:
        assert self.model and template
        return Decoder.of(self.model, self.options, partial(build_tables, template))

    def write(self, path: str) -> None:
        assert self.model
        super().write(path)
        _write_model(path, self.model, self.options, self.template.task, self.template.entries)


def counted(lines: Sequence[str]) -> bytes:
    """Write a list as the number of its lines, then the lines."""
    return encode("\n".join([str(len(lines)), *lines, ""]))


def replacing_stage(path: StrPath, inputs: Iterable[StrPath] = ()) -> AbstractContextManager[str]:
    """Do `replacing_model` for the folder of a stage."""
    return replacing_model(path, UNLISTED_PARTS, inputs)


def save_model(folder: StrPath, model: Model, options: Options, task: str, entries: Sequence[str]) -> None:
    """Write a model, its options, its template and a manifest into a folder."""
    with replacing_stage(folder) as stage:
        _write_model(stage, model, options, task, entries)
        Manifest.describing(stage, task).write(stage)


def _write_model(folder: str, model: Model, options: Options, task: str, entries: Sequence[str]) -> None:
    if model.order:
        write_crf_folder(model, options, folder)
    else:
        write_maxent(model, os.path.join(folder, options.model_file), decimals=MAXENT_DECIMALS)
        write_text(os.path.join(folder, OPTION_FILE), format_maxent_options(options))
    write_template(folder, task, entries)


def parse_either(sections: Sequence[Section]) -> Model:
    """Read a CRF or a MaxEnt model, whichever the sections hold."""
    return (parse_maxent if sections[0].rule == MAXENT_RULE else parse_crf)(sections)
