"""A new project's workflow, which names where py13k comes from only if anyone could fetch it from there."""

import json
import re
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

WORKFLOW_FILE = ".github/workflows/size.yml"
# Any other address may name a private machine, or hold a password, and the workflow is meant to be published.
PUBLIC_URL = re.compile(r"https://(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)(/[\w.-]+){2,}/?", re.ASCII)
COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


@dataclass(frozen=True)
class Source:
    url: str
    commit: str


def installed_source() -> Source | None:
    """Installers record where a package came from in its direct_url.json (PEP 610)."""
    try:
        record = json.loads(distribution("py13k").read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        return None
    match record:
        case {"subdirectory": _}:  # the workflow expects action.yml at the top
            return None
        case {"url": str(url), "vcs_info": {"vcs": "git", "commit_id": str(commit)}}:
            return Source(url, commit) if PUBLIC_URL.fullmatch(url) and COMMIT.fullmatch(commit) else None
    return None


def workflow(source: Source | None) -> bytes:
    text = Path(__file__).with_suffix(".yml").read_text(encoding="utf-8")
    if source:
        text = text.replace("FILL IN: the", "The")
        text = text.replace('PY13K_URL: ""', f'PY13K_URL: "{source.url}"')
        text = text.replace('PY13K_REF: ""', f'PY13K_REF: "{source.commit}"')
    return text.encode()
