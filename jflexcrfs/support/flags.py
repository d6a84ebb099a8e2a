"""The single-dash flags of the Java and C++ programs."""

import warnings
from collections.abc import Collection, Sequence

from jflexcrfs.support.errors import UsageError


def parse_flags(
    arguments: Sequence[str],
    valued: Collection[str],
    switches: Collection[str],
    positional: Sequence[str] = (),
    *,
    strict: bool = False,
) -> dict[str, str]:
    """Map each flag's name, in lower case and without dashes, to its value. `-h` and `-help` give `help`.

    Other arguments take the `positional` names in turn. Flags come in any order and letter case.
    The old programs never looked at extra arguments, and some
    wrappers pass them, so they only get a warning, and are given as `extras`. Those that used args4j
    are `strict`: they refuse extra arguments, and the last of a repeated flag wins.
    """
    flags, extras = {}, []
    rest, places = iter(arguments), iter(positional)
    for argument in rest:
        name, equals, attached = argument.partition("=")
        name = name.lstrip("-").lower() if name.startswith("-") else ""
        if not name and (place := next(places, None)):
            flags[place] = argument
        elif (name in flags and not strict) or name not in (
            *valued,
            *(() if equals else (*switches, "h", "help")),
        ):
            extras.append(argument)
        elif name not in valued:
            flags["help" if name == "h" else name] = ""
        elif (value := attached if equals else next(rest, None)) is None:
            raise UsageError(f"{argument} needs a value")
        else:
            flags[name] = value
    if extras and strict:
        raise UsageError(f"unknown arguments: {' '.join(extras)}; see -help")
    if extras:
        flags["extras"] = " ".join(extras)
        warnings.warn(f"ignoring extra arguments: {flags['extras']}", stacklevel=2)
    return flags


def whole_number(flags: dict[str, str], name: str, default: int) -> int:
    """Give the value of a flag that takes a whole number."""
    text = flags.get(name, str(default))
    if not (text.isdecimal() and len(text) < 10):
        raise UsageError(f"-{name} needs a whole number, not {text!r}")
    return int(text)
