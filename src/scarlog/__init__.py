"""Turn each bug into a rule that the next coding agent loads.

Only `scarlog.api` is public Python.
"""

__version__ = "0.2.0"
