"""The error that bad input raises, and how errors are worded for a person."""

import os


class FormatError(ValueError):
    """A file, an option or an argument is not what it should be. The message names it."""


class UsageError(FormatError):
    """The command line itself is wrong."""


def describe(error: BaseException) -> str:
    """Word an error as one line that starts with its file, where it has one."""
    if isinstance(error, OSError) and isinstance(error.filename, str | os.PathLike):
        return f"{error.filename}: {error.strerror}"
    return str(error)


def excerpt(text: str) -> str:
    """Quote a piece of bad input, cut to a length that suits a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
