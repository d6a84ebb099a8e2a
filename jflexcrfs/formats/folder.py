"""A model folder: opening its parts, and replacing one model by another."""

import copy
import errno
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from jflexcrfs.decoder import Decoder, lay_out
from jflexcrfs.formats.manifest import CARD_FILE, MANIFEST_FILE, Manifest, digest_of
from jflexcrfs.formats.optionfile import OPTION_FILE, read_options
from jflexcrfs.formats.sections import MODEL_FILE, Section, read_model_bytes, split_sections
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Arrays
from jflexcrfs.support.cache import cached
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.support.reading import StrPath, local_path
from jflexcrfs.writing import refuse_overwriting, set_aside, staging

Folder = TypeVar("Folder", bound="ModelFolder")
Parser = Callable[[Sequence[Section]], Model]
# A description of further tables for a decoder, and the function that builds them from a model's predicates.
Extension = tuple[str, Callable[[list[str]], Arrays]]

MODEL_ARCHIVE = "model.zip"
ENGINE_FILES = (MODEL_FILE, MODEL_ARCHIVE, OPTION_FILE)


class ModelFolder:
    """The parts of a saved model. Where there is a manifest, they are all checked against it at once."""

    def __init__(self, path: StrPath) -> None:
        self.path = local_path(path)
        if not os.path.isdir(self.path):
            raise FileNotFoundError(errno.ENOENT, "there is no such model folder", self.path)
        self._home = os.path.abspath(
            self.path
        )  # Inner models open late, when the current folder may be another.
        self.manifest = Manifest.read(self.path)
        for name in self.manifest.parts if self.manifest else ():
            if name != CARD_FILE:
                self.read(name)

    def locate(self, name: str) -> str:
        """Give a part's path."""
        return local_path(os.path.join(self.path, name))

    def has(self, name: str) -> bool:
        """Say whether the model has a part. A file that the manifest does not list is none."""
        return name in self.manifest.parts if self.manifest else os.path.isfile(self.locate(name))

    def read(self, name: str) -> bytes:
        """Give a part's content."""
        path = self.locate(name)
        if self.manifest and not self.has(name):
            raise FormatError(
                f"{path}: the file is no part of this model, since {MANIFEST_FILE} does not list it"
            )
        data = read_model_bytes(path)
        if self.manifest:
            self.manifest.check(name, data, path)
        return data

    def below(self: Folder, name: str) -> Folder:
        """Give the model in a folder inside this one, whose parts this one's manifest lists."""
        inner = copy.copy(self)
        vars(inner).clear()
        inner.path, inner.manifest = os.path.join(self._home, name), None
        if self.manifest:
            parts = {
                part.partition("/")[2]: digest
                for part, digest in self.manifest.parts.items()
                if part.startswith(f"{name}/")
            }
            inner.manifest = Manifest(None, None, parts)
        return inner

    @cached_property
    def options(self) -> Options:
        """The settings of a folder of either kind. Without an option file they are the defaults."""
        return read_options(self.locate(OPTION_FILE), lenient=True) if self.has(OPTION_FILE) else Options()

    @property
    def model_file(self) -> str:
        """The name of the weights. Java's taggers open `model.txt` whatever the option file says."""
        names = (self.options.model_file, MODEL_FILE, MODEL_ARCHIVE)
        return next(filter(self.has, names), names[0])

    def decoder(self, parse: Parser, extension: Extension | None = None) -> Decoder:
        """Open the model for labelling."""
        name = self.model_file
        digest = self.manifest.parts.get(name) if self.manifest else None
        return _cached_decoder(
            self.locate(name), lambda: self.read(name), digest, self.options, parse, extension
        )


def load_decoder(path: str, options: Options, parse: Parser, extension: Extension | None = None) -> Decoder:
    """Open a model file for labelling, with options that need not be its folder's."""
    return _cached_decoder(path, lambda: read_model_bytes(path), None, options, parse, extension)


def _cached_decoder(
    path: str,
    read: Callable[[], bytes],
    digest: str | None,
    options: Options,
    parse: Parser,
    extension: Extension | None,
) -> Decoder:
    data = b"" if digest else read()

    def build() -> Arrays:
        model = parse(split_sections(data or read(), path))
        return lay_out(model, options) | (extension[1](model.predicates) if extension else {})

    description = extension[0] if extension else ""
    return Decoder(cached([parse.__name__, repr(options), description, digest or digest_of(data)], build))


@contextmanager
def replacing_model(
    path: StrPath, usual_parts: Iterable[str] = ENGINE_FILES, inputs: Iterable[StrPath] = ()
) -> Iterator[str]:
    """Give an empty folder for a new model, which replaces the one at `path` only if the block ends well.

    The older model goes whole: the parts that its manifest lists or, if it has none, the `usual_parts`. Other
    files stay, and one that is in the way is refused, as is a part that is among the `inputs`. What can be
    refused is refused on entering, so enter before long work.
    """
    older = _parts_of(path, usual_parts)
    refuse_overwriting(inputs, [os.path.join(path, name) for name in older])
    _refuse_replacing(path, ENGINE_FILES, older)
    with staging(path, obsolete=older) as stage:
        yield stage
        _refuse_replacing(path, [MANIFEST_FILE, *Manifest.describing(stage).parts], older)
        if (
            older and CARD_FILE not in older
        ):  # It describes the older model, but a person may have written it.
            set_aside(os.path.join(path, CARD_FILE))


def restamp(model_file: str) -> None:
    """Bring a folder's manifest, if it has one, up to date with a model file that was trained anew."""
    folder, name = os.path.split(model_file)
    if manifest := Manifest.read(folder):
        manifest._replace(parts=manifest.parts | {name: digest_of(read_model_bytes(model_file))}).write(
            folder
        )


def _parts_of(path: StrPath, usual_parts: Iterable[str]) -> list[str]:
    """List the files of the model in a folder, or none if it holds no model."""
    if not os.path.isdir(path):
        return []
    if manifest := Manifest.read(path):
        return [MANIFEST_FILE, *manifest.parts]
    folder = ModelFolder(path)
    if not any(folder.has(name) and _is_model(folder.locate(name)) for name in (MODEL_FILE, MODEL_ARCHIVE)):
        return []
    return list(filter(folder.has, usual_parts))


def _is_model(path: str) -> bool:
    try:
        return bool(split_sections(read_model_bytes(path), path))
    except FormatError:
        return False


def _refuse_replacing(path: StrPath, names: Iterable[str], older: list[str]) -> None:
    for name in names:
        if name not in older and os.path.lexists(file := os.path.join(path, name)):
            raise UsageError(
                f"{file}: this is no part of a whole model, so it is not replaced; move it, or name another folder"
            )
