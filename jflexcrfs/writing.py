"""Writing files so that an older one survives any failure."""

import os
import stat
from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import STDIN, StrPath


def encode(text: str) -> bytes:
    """Encode as UTF-8, giving back any bytes that were read as surrogate escapes."""
    return text.encode("utf-8", "surrogateescape")


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Open a new file that takes the place of `path` only if the block ends without an error.

    An older file's permissions are kept, a link is followed, and a device or a pipe is written directly.
    """
    older = os.stat(path).st_mode if os.path.exists(path) else None
    if older is not None and not stat.S_ISREG(older):
        with open(path, "wb") as stream:
            yield stream
        return
    target = os.path.realpath(path) if os.path.islink(path) else path
    draft = _draft_name(os.path.dirname(target))
    try:
        with open(draft, "xb") as stream:
            if older is not None:
                os.chmod(draft, stat.S_IMODE(older))
            yield stream
        os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.errno and error.filename in (None, draft):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise


def write_text(path: StrPath, text: str | Iterable[str]) -> None:
    """Replace a file with a text, or with its pieces, in UTF-8."""
    with replacing(path) as stream:
        stream.writelines(map(encode, [text] if isinstance(text, str) else text))


@contextmanager
def staging(folder: StrPath, obsolete: Collection[str] = ()) -> Iterator[str]:
    """Give an empty folder whose files move into `folder` only if the block ends without an error.

    Entering it proves that `folder` can be written, so enter it before long work. Files that are there
    already stay, except the `obsolete` ones: relative names of what an older model may have left.
    """
    import shutil

    is_new = not os.path.exists(folder)
    os.makedirs(folder, exist_ok=True)
    stage = _draft_name(folder)
    try:
        os.mkdir(stage)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(folder)) from error
    try:
        yield stage
        stale = [name for name in obsolete if not os.path.exists(os.path.join(stage, name))]
        try:
            _publish(stage, folder, stale)
        except KeyboardInterrupt:
            _publish(stage, folder, stale)  # Half of one model and half of another would be neither.
            raise
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        if is_new and not os.listdir(folder):
            os.rmdir(folder)


def refuse_overwriting(inputs: Iterable[StrPath], outputs: Iterable[StrPath]) -> None:
    """Refuse an output that is also an input, under any name, or that is named twice."""
    taken = dict.fromkeys((_identity(path) for path in inputs if path != STDIN), "is also an input")
    for path in outputs:
        identity = _identity(path)
        if identity in taken:
            raise UsageError(f"{path}: this output {taken[identity]}, so nothing was written")
        taken[identity] = "would be written for two inputs"


def _identity(path: StrPath) -> Hashable:
    try:
        facts = os.stat(path)
    except OSError:
        return os.path.normcase(os.path.abspath(path))
    return (facts.st_dev, facts.st_ino) if facts.st_ino else os.path.realpath(path)


def _publish(stage: str, folder: StrPath, stale: list[str]) -> None:
    for parent, _, names in os.walk(stage):
        home = os.path.join(folder, os.path.relpath(parent, stage))
        os.makedirs(home, exist_ok=True)
        for name in names:
            new, old = os.path.join(parent, name), os.path.join(home, name)
            if os.path.isfile(old):
                os.chmod(new, stat.S_IMODE(os.stat(old).st_mode))
            os.replace(new, old)
    for name in stale:
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, name))


def _draft_name(folder: StrPath) -> str:
    return os.path.join(folder, f".{os.urandom(6).hex()}.part")
