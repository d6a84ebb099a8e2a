"""Opening a tagger's template with the lists that its kinds consult."""

import os

from jflexcrfs.reading import StrPath
from jvntagger.features import Template, read_template
from jvntagger.features.templatefile import JAVA_TASK
from jvntagger.pos.dictionary import PACKAGES, load_dictionary
from jvntagger.pos.java_attributes import java_attributes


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
    folder = os.path.dirname(file.path)
    entries = {}
    if "dict" in file.kinds:
        entries = load_dictionary(
            folder, dictionary, class_path=class_path, package=package, compose=not exact
        )
    attributes = java_attributes(entries, exact=exact, borders=not exact or package == PACKAGES[0])
    return file.bind(attributes, compose=not exact)
