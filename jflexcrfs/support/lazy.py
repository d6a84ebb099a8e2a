"""Package exports that are imported on first use.

Commands must set up the process before NumPy loads, and must not pay for the modules they do not use.
"""

import sys
from collections.abc import Callable
from importlib import import_module


def lazy_exports(package: str, exports: dict[str, list[str]]) -> Callable[[str], object]:
    """Make a package's `__getattr__`, given the names that each module exports, by its relative name."""
    homes = {name: module for module, names in exports.items() for name in names}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(f".{homes[name]}", package), name)
        setattr(sys.modules[package], name, value)
        return value

    return find
