title: The action imported the checked-out repository's modules
date: 2026-12-29
found_by: a trial in a repository with its own logging.py
where: action.yml
mechanism: name-taken-in-users-repository
blast_radius: "unmeasured: no count of use exists"
cause: python -m puts the current folder first on the module path
fix: run Python isolated, from the runner's temporary folder, without PYTHONPATH
pinned_by: tests/setup/test_ci_jobs.py::test_the_action_imports_nothing_from_the_repository
