"""Writing files so that an older one survives any failure."""

import os
import stat
import sys
from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import BinaryIO

from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import STDIN, StrPath
from jflexcrfs.support.text import composed

CASELESS_SYSTEMS = ("darwin", "win32")  # Their usual disks take A.txt and a.txt for one file.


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
                os.chmod(draft, stat.S_IMODE(older) | stat.S_IWUSR)
            yield stream
        _replace(draft, target)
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
        if is_new:
            with suppress(OSError):  # It is removed only if it is empty.
                os.rmdir(folder)


def set_aside(path: str) -> None:
    """Rename a file, if it is there, to `NAME.old` or, if that is taken, to `NAME.2.old` and so on."""
    names = (f"{path}.old" if number == 1 else f"{path}.{number}.old" for number in count(1))
    if os.path.isfile(path):
        os.rename(path, next(name for name in names if not os.path.lexists(name)))


def refuse_overwriting(inputs: Iterable[StrPath], outputs: Iterable[StrPath]) -> None:
    """Refuse an output that is also an input, under any name, or that is named twice."""
    taken = dict.fromkeys((file_identity(path) for path in inputs if path != STDIN), "is also an input")
    for path in outputs:
        identity = file_identity(path)
        if identity in taken:
            raise UsageError(f"{path}: this output {taken[identity]}, so nothing was written")
        taken[identity] = "would be written for two inputs"


def file_identity(path: StrPath) -> Hashable:
    """Give what all the names of one file share, whether or not it exists yet."""
    try:
        facts = os.stat(path)
    except OSError:
        name = os.path.abspath(path)
        return composed(name).casefold() if sys.platform in CASELESS_SYSTEMS else name
    return (facts.st_dev, facts.st_ino) if facts.st_ino else os.path.realpath(path)


def _publish(stage: str, folder: StrPath, stale: list[str]) -> None:
    for parent, _, names in os.walk(stage):
        home = os.path.join(folder, os.path.relpath(parent, stage))
        os.makedirs(home, exist_ok=True)
        for name in names:
            _replace(os.path.join(parent, name), os.path.join(home, name))
    for path in (os.path.join(folder, name) for name in stale):
        with suppress(FileNotFoundError):
            _allow_writing(path)
            os.unlink(path)
        with suppress(OSError):  # The folder of a part goes when it is empty.
            os.rmdir(os.path.dirname(path))


def _replace(new: str, old: StrPath) -> None:
    """Move a file to its place, and give it the permissions of the file that was there."""
    mode = stat.S_IMODE(os.stat(old).st_mode) if os.path.isfile(old) else None
    if mode is not None:
        os.chmod(new, mode | stat.S_IWUSR)
        _allow_writing(old)
    os.replace(new, old)
    if mode is not None and not mode & stat.S_IWUSR:
        os.chmod(old, mode)


def _allow_writing(path: StrPath) -> None:
    """Windows neither replaces nor deletes a read-only file."""
    if sys.platform == "win32":
        os.chmod(path, stat.S_IREAD | stat.S_IWRITE)


def _draft_name(folder: StrPath) -> str:
    return os.path.join(folder, f".{os.urandom(6).hex()}.part")
