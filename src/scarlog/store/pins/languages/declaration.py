"""What every language's reader returns."""

from collections.abc import Mapping
from typing import NamedTuple


class Declaration(NamedTuple):
    """A test, or a group of tests: a class, a module or a `describe` block."""

    names: tuple[str, ...]  # those of its groups, outermost first, and then its own
    line: int
    last_line: int
    is_group: bool = False
    # What keeps it from ever failing, as in "`@Disabled`". A skip that depends on the platform or
    # on anything else does not count: that test runs somewhere.
    off: str = ""
    cases_off: Mapping[str, str] = {}  # the same for its parameters or subtests, by name
    inherits: bool = False  # a Python class that may take tests from another file
    is_helper: bool = False  # no runner takes it for a test
    title: str = ""  # JUnit's `@DisplayName`
    # For a JUnit test that runs several times, the pattern of each run's name. Empty by default.
    run_title: str | None = None
