"""Which files reach a product's users, judged by their paths."""

import re
from collections.abc import Iterable
from functools import lru_cache

from scarlog.base.layout import Layout
from scarlog.matching.fix_commits import code_paths
from scarlog.store.pins.declared_tests import supports_tests

_TESTS = re.compile(
    r"(?:^|/)(?:e2e|cypress|testsuite|test[_-]?(?:utils?|helpers?|data|cases)|androidTest)/"
    r"|(?:^|/)(?:[\w.-]+[._-][Tt]ests?|\w*Tests|tests?[_-][\w-]+)/"  # runtime-tests/, Shop.Tests/
    r"|^(?:testing|fixtures|t)/"
    r"|[._-](?:tests|test-d|cy|e2e|e2e-spec|stories|bench)\.\w+$"
    r"|(?:^|/)(?:test-[\w-]+|test_?utils?|setupTests)\.\w+$"
)
# Not below `src`, where `com/example` and `pages/docs` are the product.
_DOCS_AND_SAMPLES = (
    r"^(?:(?!(?:src|lib|app)/)[^/]+/){0,2}"
    r"(?:docs?_src|examples|_examples|samples|benchmarks?|benches|fuzz)/"
    r"|^(?:example|sample|demos?|bench|man|website|playground|changelog\.d|changes|news)/"
    r"|(?:^|/)src/site/"  # Maven's
    r"|(?:^|/)(?:changes\.xml|llms\.txt|mkdocs\.ya?ml|CITATION\.cff|CODEOWNERS)$"
    r"|(?:^|/)(?:README|CHANGELOG|CHANGES|HISTORY|LICENSE|CONTRIBUTING)[A-Z.-]*(?:\.txt|\.rdoc)?$"
    r"|\.(?:[1-8]|rdoc|pod)$"
)
_TOOLING = (
    r"^\.(?!env\b|htaccess|well-known|ebextensions|platform)"  # .github/, .gitignore, .claude/
    r"|/\.(?:\w+ignore|gitattributes|editorconfig|(?:eslint|prettier)rc[\w.]*)$"
    r"|^(?:ci|hack|nix|xtask)/|(?:^|/)(?:flake|shell|devenv)\.nix$|^default\.nix$"
    r"|^(?:scripts?|tools|bin)/(?:.*[/_-])?(?:ci|lint|test|release|publish|bump|format|docs?)"
    r"(?:[/_.-]|$)"
    r"|(?:^|/)(?:(?:GNU)?[Mm]akefile|[Jj]ustfile|Rakefile|Jenkinsfile|Vagrantfile|noxfile\.py"
    r"|(?:tox|pytest|mypy)\.ini|(?:ruff|clippy|rustfmt|deny|_?typos|mise|rust-toolchain)\.toml"
    r"|(?:Taskfile|appveyor|codecov|lefthook|cloudbuild|buildspec|[\w-]+-pipelines)\.ya?ml"
    r"|(?:biome|renovate|tslint|knip|pyrightconfig|typedoc|release-please-config)\.json[c5]?"
    r"|(?:eslint|prettier|stylelint|jest|vitest|playwright|cypress|karma|commitlint|lint-staged)"
    r"\.(?:[\w-]+\.)?conf(?:ig)?\.\w+"
    r"|(?:checkstyle|spotbugs|pmd)[\w-]*\.xml|php(?:unit|stan|cs)\.[\w.]+)$"
)
_DEPENDENCIES = (
    r"(?:^|/)(?:node_modules|third_party)/|^(?:vendor|deps)/"
    r"|[.-]lock(?:b|file|\.json|\.ya?ml|\.hcl)?$"
    r"|(?:^|/)(?:go\.(?:work\.)?sum|npm-shrinkwrap\.json|Package\.resolved)$"
    r"|(?:^|/)(?:requirements[_/-](?:dev|tests?|docs?|lint)|(?:dev|test)[_-]requirements)\.\w+$"
)
# Not compiled here: the commit hook needs it only for a fix.
_NOT_SHIPPED = "|".join((_DOCS_AND_SAMPLES, _TOOLING, _DEPENDENCIES))
_PATHS_KEPT = 50_000  # a history asks about each path many times


@lru_cache(maxsize=_PATHS_KEPT)
def is_test(path: str) -> bool:
    return supports_tests(path) or _TESTS.search(path) is not None


def shipped_paths(layout: Layout, paths: Iterable[str]) -> list[str]:
    """Those that are not tests, docs, samples, CI, tools' settings, locks or vendored code."""
    return [path for path in paths if _is_shipped(layout, path)]


@lru_cache(maxsize=_PATHS_KEPT)
def _is_shipped(layout: Layout, path: str) -> bool:
    if not code_paths(layout, [path]) or path in (layout.launcher, *layout.policy_names):
        return False
    return not is_test(path) and not re.search(_NOT_SHIPPED, path)
