PEERS := .tools/peers/bin

.PHONY: bench

# The other linters run without a network where one can be taken away.
bench: $(READY) $(PEERS)/agnix
	$(BIN)/python -m bench.history
	$(BIN)/python -m bench.guards $(HISTORIES)
	$(BIN)/python -m bench.hunt
	$$(unshare -rn true 2>/dev/null && echo unshare -rn) $(BIN)/python -m bench.check_speed --peers $(PEERS) $(ARGS)

$(PEERS)/agnix:
	$(PYTHON) -m venv .tools/peers
	$(PEERS)/python -m pip install --quiet agnix==0.59.3 whyrule==0.1.0
