"""`featuretemplate.xml`: a model's entries, and the task that it is for."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jflexcrfs.support.arrays import Arrays, pack_strings, unpack_strings
from jflexcrfs.support.cache import cached
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.writing import write_text
from jvntagger.features.template import Attribute, Entry, Template

TEMPLATE_FILE = "featuretemplate.xml"
JAVA_TASK = "pos"
GROUPED_TASK = (
    "jvnsegmenter"  # Its lines stand in groups. Each is an entry `GROUP LINE`, which its stage reads.
)
MAX_TEMPLATE_BYTES = 1_000_000


class TemplateFile(NamedTuple):
    """What a template file says, before its kinds are given their meanings."""

    path: str
    task: str
    entries: list[str]

    @property
    def kinds(self) -> set[str]:
        """The kinds of attribute that the entries name."""
        return {kind for entry in self.entries for kind, _ in Entry.parse(entry).parts}

    def bind(self, attributes: Mapping[str, Attribute], *, compose: bool = True) -> Template:
        """Make the template, naming the file if it has a kind that `attributes` lacks."""
        try:
            return Template(self.entries, attributes, compose)
        except FormatError as error:
            raise FormatError(f"{self.path}: {error}") from None


def read_template(path: StrPath, task: str | None = None) -> TemplateFile:
    """Read a template file, or the one in a model folder, and refuse one for another task."""
    name = os.path.join(path, TEMPLATE_FILE) if os.path.isdir(path) else os.fspath(path)
    with open(name, "rb") as stream:
        data = stream.read(MAX_TEMPLATE_BYTES + 1)
    if len(data) > MAX_TEMPLATE_BYTES:
        raise FormatError(f"{name}: the template is over the limit of {MAX_TEMPLATE_BYTES:,} bytes")
    # Cached, because importing lxml takes as long as tagging a short article.
    found, *entries = unpack_strings(cached(["template", data], lambda: _parse(data, name))["lines"])
    if task and found != task:
        raise FormatError(f"{name}: this is for the task {excerpt(found)}, not {task!r}")
    return TemplateFile(name, found, entries)


def write_template(folder: StrPath, task: str, entries: Sequence[str]) -> None:
    """Write a model folder's template file."""
    from lxml import etree

    root = etree.Element("template", task=task)
    for entry in entries:
        etree.SubElement(root, "ctxpre", value=entry)
    write_text(
        os.path.join(folder, TEMPLATE_FILE), etree.tostring(root, encoding="unicode", pretty_print=True)
    )


def _parse(data: bytes, name: str) -> Arrays:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        # Editors add blank lines, and XML allows nothing before its declaration.
        root = etree.fromstring(data.removeprefix(b"\xef\xbb\xbf").lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise FormatError(f"{name}: not well-formed XML: {' '.join(str(error.msg).split())}") from None
    if "task" not in root.attrib and root.find("*/*") is not None:
        rows = (
            f"{group.get('value')} {line.get('value', '')}"
            for group in root.findall("*")
            for line in group.findall("*")
        )
        return {"lines": pack_strings([GROUPED_TASK, *(" ".join(row.split()) for row in rows)])}
    lines = [" ".join(root.get("task", JAVA_TASK).split())]
    for element in root:
        try:
            if element.tag is etree.Entity:
                raise FormatError("entities are never loaded; write the entries out")
            if isinstance(element.tag, str):
                lines.append(Entry.parse(element.get("value", "")).name)
        except FormatError as error:
            raise FormatError(f"{name}:{element.sourceline}: {error}") from None
    return {"lines": pack_strings(lines)}
