"""Regexes that are compiled on first use. A warm `check` needs few of ours, and they are slow to compile."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    regex = re.compile
else:

    class regex:
        """Stands in for `re.compile` at the top of a module."""

        def __init__(self, pattern, flags=0):
            self.pattern, self._flags = pattern, flags

        def __getattr__(self, name):
            method = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
            return method
