"""Opening a tagger's template with the lists that its kinds consult."""

import os
from functools import partial

from jflexcrfs.support.reading import StrPath, local_path
from jvntagger.features import Template, read_template
from jvntagger.features.templatefile import JAVA_TASK
from jvntagger.vietnamese.attributes import CLASS_KINDS, ENTRY_KINDS, own_attributes
from jvntagger.vietnamese.dictionary import PACKAGES, load_dictionary
from jvntagger.vietnamese.java_attributes import java_attributes
from jvntagger.vietnamese.tagclasses import read_classes


def open_template(
    path: StrPath,
    *,
    dictionary: StrPath | None = None,
    class_path: str | None = None,
    package: str = PACKAGES[0],
    exact: bool = False,
) -> Template:
    """Read a template file, or a model folder's, and load only the lists that it needs."""
    file = read_template(path, JAVA_TASK)
    folder, kinds = os.path.dirname(file.path), file.kinds
    if dictionary is not None:
        os.stat(
            local_path(dictionary)
        )  # A misspelt name is an error even where the template has no use for it.
    load = partial(
        load_dictionary, folder, dictionary, class_path=class_path, package=package, compose=not exact
    )
    javas = java_attributes(
        load() if "dict" in kinds else {}, exact=exact, borders=not exact or package == PACKAGES[0]
    )
    ours = own_attributes(
        read_classes(folder) if kinds.intersection(CLASS_KINDS) else {},
        load(respell=True) if kinds.intersection(ENTRY_KINDS) else {},
    )
    return file.bind(javas | ours, compose=not exact)
