# The test runners that `prove` drives, and what Claude Code's sandbox needs.
# `. .tools/runners/env` lets the tests find them. A tool that is already on PATH comes first.
RUNNERS := $(CURDIR)/.tools/runners
RUNNER_PACKAGES = go-nocgo=1.26 gradle=9 $(if $(filter Linux,$(shell uname)),bubblewrap socat) \
  $(if $(shell command -v cargo),,rust) $(if $(shell command -v mvn),,maven)

.PHONY: runners bench-prove

runners: $(RUNNERS)/env

$(RUNNERS)/env: make/runners.mk
	npm install --ignore-scripts --silent --no-audit --no-fund --prefix "$(RUNNERS)/node" \
	  jest@30.5.2 vitest@4.1.12
	rm -rf "$(RUNNERS)/conda"
	micromamba create --quiet --yes --prefix "$(RUNNERS)/conda" --channel conda-forge $(RUNNER_PACKAGES)
	printf 'export %s\n' \
	  'PATH="$$PATH:$(RUNNERS)/conda/bin"' \
	  'RUNNER_MODULES="$(RUNNERS)/node/node_modules"' > "$@"

bench-prove: $(READY)
	$(BIN)/python -m bench.prove $(ARGS)
