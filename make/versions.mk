# The tests on the oldest and the newest versions that scarlog supports. Both need Linux and micromamba.
OLDEST := $(CURDIR)/.tools/oldest
NEWEST := $(CURDIR)/.tools/newest
CONDA_CREATE := micromamba create --quiet --yes --channel conda-forge --prefix

.PHONY: test-oldest test-newest

# Python was built for a later SQLite. The second library only supplies what the first one lacks.
test-oldest: $(OLDEST)/ready
	PATH="$(OLDEST)/git/bin:$$PATH" \
	LD_PRELOAD="$(OLDEST)/sqlite/lib/libsqlite3.so.0 $(OLDEST)/python/lib/libsqlite3.so.0" \
	  "$(OLDEST)/venv/bin/python" -m pytest -n auto $(ARGS)

# Each dependency at the floor that pyproject.toml states.
$(OLDEST)/ready: pyproject.toml make/versions.mk | $(READY)
	rm -rf "$(OLDEST)"
	$(CONDA_CREATE) "$(OLDEST)/python" python=3.11
	$(CONDA_CREATE) "$(OLDEST)/git" git=2.31
	$(CONDA_CREATE) "$(OLDEST)/sqlite" sqlite=3.34
	"$(OLDEST)/python/bin/python" -m venv "$(OLDEST)/venv"
	$(BIN)/uv pip install --quiet --python "$(OLDEST)/venv" --resolution lowest-direct \
	  --editable '.[ast,dev,semantic]'
	touch "$@"

test-newest: $(NEWEST)/ready
	PATH="$(NEWEST)/git/bin:$$PATH" TEST_REF_FORMAT=reftable \
	  $(MAKE) test PYTHON="$(NEWEST)/python/bin/python" VENV="$(NEWEST)/venv"

$(NEWEST)/ready: make/versions.mk
	rm -rf "$(NEWEST)"
	$(CONDA_CREATE) "$(NEWEST)/python" 'python>=3.15'
	$(CONDA_CREATE) "$(NEWEST)/git" 'git>=2.45'
	touch "$@"
