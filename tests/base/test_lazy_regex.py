import importlib
import pkgutil

import scarlog
from scarlog.base.lazy_regex import LazyRegex


def test_every_one_compiles():
    """A mistake in a pattern would otherwise show only when a user's file needs it."""
    regexes = []
    for package in ("lint", "matching", "model", "render", "store", "vcs"):
        folder = f"{scarlog.__path__[0]}/{package}"
        for module in pkgutil.walk_packages([folder], f"scarlog.{package}."):
            values = vars(importlib.import_module(module.name)).values()
            regexes += [value for value in values if isinstance(value, LazyRegex)]
    assert len(regexes) > 50
    assert all(regex.compiled.pattern == regex.pattern for regex in regexes)
