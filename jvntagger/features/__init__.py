"""Templates of attributes, and the fast path that applies them. Every learned stage is built from these."""

from jflexcrfs.formats.folder import model_folder
from jvntagger.features.labeller import Labeller, save_model
from jvntagger.features.template import WORD, Attribute, Template, Values, itself
from jvntagger.features.templatefile import TemplateFile, read_template

__all__ = [
    "WORD",
    "Attribute",
    "Labeller",
    "Template",
    "TemplateFile",
    "Values",
    "itself",
    "model_folder",
    "read_template",
    "save_model",
]
