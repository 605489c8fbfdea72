"""coverage.md: every claim with its standing, for a code host."""

import re
from collections.abc import Iterator

from verify.report import wording
from verify.results import ClaimRecord, Results


def text(words: str) -> str:
    """Words that stay words in Markdown, on one line."""
    return re.sub(r"([\\`*_\[\]<>|&~$#!])", r"\\\1", " ".join(words.split()))


def coverage(results: Results) -> str:
    return "\n".join(_coverage(results)) + "\n"


def _coverage(results: Results) -> Iterator[str]:
    yield "# Claim coverage\n"
    yield f"**{results.covered} of {len(results.claims)} covered**: {wording.standings(results)}.\n"
    if weight := wording.weight_of_errata(results):
        yield f"Of the errata, {text(weight)}.\n"
    yield from (f"**{text(problem)}**\n" for problem in results.problems)
    yield f"Profile {text(results.profile)}, seed {results.seed}. {wording.false_alarm(results)}"
    yield "Supported means no counterexample in the region drawn, at the resolution reached."
    for section in dict.fromkeys(claim.section for claim in results.claims):
        yield f"\n## {text(section.capitalize() or 'Claims')}\n"
        yield "| claim | says | standing | covered | grades | points | decoys refuted |"
        yield "|---|---|---|---|---|--:|--:|"
        yield from (_row(claim) for claim in results.claims if claim.section == section)


def _row(claim: ClaimRecord) -> str:
    decoys = [decoy.refuted for check in claim.checks for decoy in check.decoys]
    shown = claim.standing == "erratum" and claim.erratum
    cells = [
        claim.id,
        claim.statement,
        f"erratum ({shown.kind})" if shown else claim.standing,
        "yes" if claim.covered else f"no: {claim.why_not_covered}",
        ", ".join(dict.fromkeys(check.grade for check in claim.checks if check.grade)),
        str(sum(check.points_counted for check in claim.checks)),
        f"{sum(decoys)} of {len(decoys)}",
    ]
    return f"| {' | '.join(map(text, cells))} |"
