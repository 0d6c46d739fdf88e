"""One module for each test runner. `interface.py` says what it offers; `table.py` lists it."""
