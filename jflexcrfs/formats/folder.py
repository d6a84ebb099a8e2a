"""A model folder: an option file, and the model file that it names."""

import errno
import os

from jflexcrfs.formats.optionfile import OPTION_FILE, read_options
from jflexcrfs.formats.sections import MODEL_FILE
from jflexcrfs.options import Options
from jflexcrfs.support.reading import StrPath, local_path

MODEL_ARCHIVE = "model.zip"


def model_folder(path: StrPath) -> str:
    """Check that a named model folder exists, and give its name in this system's form."""
    folder = local_path(path)
    if not os.path.isdir(folder):
        raise FileNotFoundError(errno.ENOENT, "there is no such model folder", folder)
    return folder


def open_folder(path: StrPath) -> tuple[str, Options]:
    """Give the model file and the options of a folder of either kind. Without an option file they are the defaults.

    Java's taggers open `model.txt` whatever the option file says, so that is the second choice.
    """
    folder = model_folder(path)
    option_file = os.path.join(folder, OPTION_FILE)
    options = read_options(option_file, lenient=True) if os.path.exists(option_file) else Options()
    names = [
        local_path(os.path.join(folder, name)) for name in (options.model_file, MODEL_FILE, MODEL_ARCHIVE)
    ]
    return next(filter(os.path.exists, names), names[0]), options
