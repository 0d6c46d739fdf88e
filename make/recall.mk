.PHONY: bench-search bench-recall

bench-search: $(READY)
	$(BIN)/python -m bench.search $(ARGS)

bench-recall: $(READY)
	$(BIN)/python -m bench.recall $(ARGS)
