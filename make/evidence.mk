.PHONY: bench-usage

bench-usage: $(READY)
	$(BIN)/python -m bench.usage $(ARGS)
