"""All that differs between JVnTextPro's two releases, and how a model folder tells which one it is for."""

import os
from typing import NamedTuple

from jflexcrfs.formats.folder import MODEL_ARCHIVE, ModelFolder
from jflexcrfs.formats.sections import MODEL_FILE
from jflexcrfs.support.errors import UsageError, excerpt
from jflexcrfs.support.reading import StrPath, local_path


class Release(NamedTuple):
    """One row of the table. A later release is the greater."""

    name: str
    model_file: str
    padded_twice: str  # Characters that the tokeniser pads once more, before all others.
    padded_early: str  # Those that it pads before any rule looks at their neighbours.
    deleted: str  # Those that it deletes.
    case_predicate: str  # What follows `ic:`, `ac:` and `ma:` in the segmenter's predicates.
    always_tokenizes: bool  # Whether the all-in-one program does so without `-sentoken`.


SYLLABLE, OFFSET = "syllable", "offset"
OLD = Release("2.0", MODEL_FILE, '"', '?!";#$&', "…“”", SYLLABLE, always_tokenizes=True)
NEW = Release("2.1", MODEL_ARCHIVE, "", '?!";#$&:', "", OFFSET, always_tokenizes=False)
RELEASES = {release.name: release for release in (OLD, NEW)}


def release_of(folder: ModelFolder) -> Release:
    """Give 2.1 for a zipped model, which 2.0 cannot read, and 2.0 for any other."""
    return NEW if folder.model_file.lower().endswith(".zip") else OLD


def find_release(name: str | None, *folders: StrPath | None) -> Release:
    """Give the named release, or else the latest that any of the folders needs."""
    if name is None:
        present = [path for path in folders if path and os.path.isdir(local_path(path))]
        return max(map(release_of, map(ModelFolder, present)), default=OLD)
    if str(name) not in RELEASES:
        raise UsageError(f"the release must be {' or '.join(RELEASES)}, not {excerpt(str(name))}")
    return RELEASES[str(name)]
