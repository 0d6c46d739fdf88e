"""`init`, `uninstall`, `hooks install` and `doctor`."""
