.PHONY: bench-usage

bench-usage: $(READY)
	$(BIN)/python bench/usage.py $(ARGS)
