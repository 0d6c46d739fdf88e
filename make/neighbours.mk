# The tools that scarlog has to live beside. `. .tools/neighbours/env` lets the tests find them.
NEIGHBOURS := $(CURDIR)/.tools/neighbours
# The install scripts of the hook managers would put their hooks in this checkout.
NPM_INSTALL := npm install --ignore-scripts --silent --no-audit --no-fund --prefix

.PHONY: neighbours

neighbours: $(NEIGHBOURS)/env

$(NEIGHBOURS)/env: make/neighbours.mk
	$(NPM_INSTALL) "$(NEIGHBOURS)/node" \
	  @intellectronica/ruler@0.3.44 husky@9.1.7 lefthook@2.3.3 markdownlint-cli2@0.22.1 prettier@3.10.3 rulesync@3.15.0 simple-git-hooks@2.14.0
	$(NPM_INSTALL) "$(NEIGHBOURS)/old-husky" husky@8.0.3
	$(PYTHON) -m venv "$(NEIGHBOURS)/python"
	"$(NEIGHBOURS)/python/bin/pip" install --quiet mdformat==1.0.0 mdformat_frontmatter==2.2.0 prek==0.6.2 yamllint==1.38.0
	$(PYTHON) -m venv "$(NEIGHBOURS)/old-pre-commit"
	"$(NEIGHBOURS)/old-pre-commit/bin/pip" install --quiet pre-commit==3.0.4
	printf 'export %s\n' \
	  'PATH="$$PATH:$(NEIGHBOURS)/node/node_modules/.bin:$(NEIGHBOURS)/python/bin"' \
	  'OLD_HUSKY="$(NEIGHBOURS)/old-husky/node_modules/.bin/husky"' \
	  'OLD_PRE_COMMIT="$(NEIGHBOURS)/old-pre-commit/bin/pre-commit"' > "$@"
