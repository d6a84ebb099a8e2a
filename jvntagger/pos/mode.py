"""The two modes: models applied as they were trained, or Java's output byte for byte."""

import os

EXACT_VARIABLE = "JVNTAGGER_EXACT"


def is_exact(exact: bool | None) -> bool:
    """Follow the argument or, if it is None, the environment."""
    if exact is not None:
        return exact
    return os.environ.get(EXACT_VARIABLE, "").strip().lower() not in ("", "0", "false", "no", "off")
