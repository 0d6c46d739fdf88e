"""The gates that `init` sets up and `uninstall` removes: commit, pull request and `make rules`."""
