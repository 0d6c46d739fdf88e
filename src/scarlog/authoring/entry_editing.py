"""An entry as it goes into an editor, and as it comes back."""

from scarlog.authoring.entries import Answers, Logged, entry_text, log_defect
from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import from_system
from scarlog.base.text import lines_of
from scarlog.credentials.scan import mask
from scarlog.model.defects import DEFECT_HELP
from scarlog.store.project import Project
from scarlog.vcs.spare_state import keep_locally

_HINT = "#: "
_MECHANISMS_SHOWN = 40


def text_to_edit(project: Project, answers: Answers) -> str:
    hints = [f"{name}: {help}" for name, help in DEFECT_HELP.items()]
    if known := list(filter(None, project.by_mechanism)):
        hints.append(f"mechanisms so far: {', '.join(known[:_MECHANISMS_SHOWN])}")
    text = "".join(f"{_HINT}{hint}\n" for hint in hints)
    if not answers.get("title"):
        text += "title:\n"
    return text + entry_text(answers)


def log_edited_entry(project: Project, edited: str, beside: str | None) -> Logged:
    """Like `log_defect`. An entry that is refused is kept, so that nothing typed is lost."""
    text = "".join(filter(_is_part_of_the_entry, lines_of(mask(edited))))
    try:
        return log_defect(project, text, beside)
    except ScarlogError as error:
        place = keep_locally(project.repo, ("drafts", f"{digest(text)[:8]}.yaml"), text.encode())
        remedy = (
            f"{error.remedy}. Your text is in {from_system(place)}: "
            f"fix it, and move it into {project.layout.defects}/"
        )
        raise ScarlogError(error.message, remedy) from None


def _is_part_of_the_entry(line: str) -> bool:
    return not line.startswith(_HINT) and line.strip() != "title:"
