"""Why nothing can be rendered."""

from scarlog.core.errors import ScarlogError
from scarlog.core.findings import Finding


class Blocked(ScarlogError):
    """Faults in the sources. Rendering past them would drop rules without a word."""

    def __init__(self, findings: list[Finding]) -> None:
        rows = [f"{f.path}:{f.line}: {f.message}\n  help: {f.help}" for f in findings[:10]]
        more = [f"and {len(findings) - 10} more, which `scarlog check` lists"] if len(findings) > 10 else []
        super().__init__("\n".join(["nothing was written, because of faults in the sources:", *rows, *more]))
        self.findings = findings
