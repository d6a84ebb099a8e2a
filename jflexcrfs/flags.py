"""The single-dash flags of the Java and C++ programs."""

import warnings
from collections.abc import Collection, Sequence

from jflexcrfs.errors import UsageError


def parse_flags(
    arguments: Sequence[str], valued: Collection[str], switches: Collection[str]
) -> dict[str, str]:
    """Map each flag's name, in lower case and without dashes, to its value. `-h` and `-help` give `help`.

    Flags come in any order and letter case. The old programs never looked at extra arguments, and some
    wrappers pass them, so they only get a warning.
    """
    flags, extras = {}, []
    rest = iter(arguments)
    for argument in rest:
        name = argument.lstrip("-").lower() if argument.startswith("-") else ""
        if name in flags or name not in (*valued, *switches, "h", "help"):
            extras.append(argument)
        elif name not in valued:
            flags["help" if name == "h" else name] = ""
        elif (value := next(rest, None)) is None:
            raise UsageError(f"{argument} needs a value")
        else:
            flags[name] = value
    if extras:
        warnings.warn(f"ignoring extra arguments: {' '.join(extras)}", stacklevel=2)
    return flags
