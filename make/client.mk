# The hooks against the real Claude Code client. It talks to a scripted API, in a namespace with no network.
CLIENT_VERSION := 2.1.358
CLIENT_HOME := .tools/claude-code-$(CLIENT_VERSION)
CLIENT := $(CLIENT_HOME)/node_modules/.bin/claude
# Root needs no user namespace, and may not be allowed one.
ISOLATED = unshare $(if $(filter 0,$(shell id -u)),--net,--net --map-root-user)

AGENT_PACKAGES := @openai/codex@0.177.3 @google/gemini-cli@0.72.0 @github/copilot@1.0.102 opencode-ai@1.19.5
AGENTS := .tools/agents/node_modules/.bin

.PHONY: client-ready test-client test-agents bench-hooks

$(CLIENT):
	@command -v npm >/dev/null || { echo "The client tests need npm, to install Claude Code." >&2; exit 1; }
	npm install --silent --no-audit --no-fund --prefix $(CLIENT_HOME) @anthropic-ai/claude-code@$(CLIENT_VERSION) \
	  || { echo "npm could not install Claude Code $(CLIENT_VERSION)." >&2; exit 1; }

client-ready:
	@$(ISOLATED) true || { echo "The client tests need Linux, and the right to make a network namespace." >&2; exit 1; }
	@$(MAKE) --no-print-directory --silent $(CLIENT)

test-client: $(READY) client-ready
	CLAUDE_BIN="$(CURDIR)/$(CLIENT)" $(ISOLATED) $(BIN)/python -m pytest -n auto tests/client $(ARGS)

$(AGENTS)/codex:
	npm install --silent --no-audit --no-fund --prefix .tools/agents $(AGENT_PACKAGES)

# The same for Codex, Copilot, Gemini CLI and OpenCode.
test-agents: $(READY) $(AGENTS)/codex
	AGENTS_BIN="$(CURDIR)/$(AGENTS)" $(ISOLATED) $(BIN)/python -m pytest -n auto tests/other_clients $(ARGS)

bench-hooks: $(READY)
	$(BIN)/python -m bench.hooks $(ARGS)
