"""Templates of attributes, and the fast path that applies them. Every learned stage is built from these."""

from jvntagger.doc import WORD
from jvntagger.features.folder import save_model
from jvntagger.features.labeller import Labeller, Scorer
from jvntagger.features.template import Attribute, Template, Values, itself, window
from jvntagger.features.templatefile import TemplateFile, read_template

__all__ = [
    "WORD",
    "Attribute",
    "Labeller",
    "Scorer",
    "Template",
    "TemplateFile",
    "Values",
    "itself",
    "read_template",
    "save_model",
    "window",
]
