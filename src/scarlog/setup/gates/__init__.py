"""The three gates that `init` sets up and `uninstall` takes out: commit, pull request and `make rules`."""
