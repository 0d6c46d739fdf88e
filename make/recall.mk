.PHONY: bench-search bench-recall

bench-search: $(READY)
	$(BIN)/python bench/search.py $(ARGS)

bench-recall: $(READY)
	$(BIN)/python bench/recall.py $(ARGS)
