"""The files and folders that each bundle is made from."""

import os

from scarlog.base.layout import BESIDE_ENDINGS, PREFIXES, Layout
from scarlog.base.system_text import as_git_path, from_system
from scarlog.local.site import Site
from scarlog.store.cases import cited_paths
from scarlog.store.project import Project


def rule_sources(site: Site) -> list[str]:
    layouts = [site.layout] if site.layout.adopted else map(Layout, PREFIXES)
    paths = []
    for layout in layouts:
        folders = _with_sub_folders(site, layout.rules)
        paths += [folder for folder in folders if layout.is_among_areas(f"{folder}/")]
        paths += layout.policy_names
    return paths + _with_sub_folders(site, site.layout.library)


def files_named_by_rules(project: Project) -> list[str]:
    """Those that triggers and facts take their text from."""
    paths = [trigger.file for trigger in project.declared_policy.triggers]
    paths += [fact.file for fact in project.facts.values()]
    return list(filter(None, paths))


def entries_cited_by_guards(project: Project) -> list[str]:
    paths = []
    for enforced in project.enforced:
        paths += cited_paths(project, enforced.rule)
    return paths


def entry_sources(site: Site) -> list[str]:
    """A new entry beside the code shows in the index that `new` writes, or comes with a commit."""
    return [
        *_with_sub_folders(site, site.layout.defects),
        *_with_sub_folders(site, site.layout.lessons),
        from_system(site.head_log),
    ]


def lesson_sources(site: Site) -> list[str]:
    return _with_sub_folders(site, site.layout.lessons)


def index_sources(site: Site) -> list[str]:
    return entry_sources(site) + rule_sources(site)


def entries_beside_code(project: Project) -> list[str]:
    return [path for path in project.entry_paths if path.endswith(BESIDE_ENDINGS)]


def _with_sub_folders(site: Site, top: str) -> list[str]:
    folders = [top]
    for place, _, _ in os.walk(site.on_disk(top)):
        folders.append(as_git_path(os.path.relpath(place, site.root)))
    return folders
