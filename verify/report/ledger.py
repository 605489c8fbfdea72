"""The claims of a run, arranged for reading: by section, by consequence, by what rests on what."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from verify.claims.findings import Paper
from verify.report import wording
from verify.results import STANDINGS, ClaimRecord, Results, Standing

_UNDECLARED = "Of undeclared consequence"


def grouped[Item, Key](items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Groups in the order of their first members."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


@dataclass
class Ledger:
    """A run's claims, with the look-ups that the documents share."""

    results: Results

    @cached_property
    def by_id(self) -> dict[str, ClaimRecord]:
        """Each claim by its id."""
        return {claim.id: claim for claim in self.results.claims}

    @cached_property
    def papers(self) -> list[tuple[Paper | None, list[ClaimRecord]]]:
        """The claims by their source, and last those that name none."""
        groups = grouped(self.results.claims, lambda claim: claim.paper and claim.paper.title)
        return sorted(((own[0].paper, own) for own in groups.values()), key=lambda g: not g[0])

    @cached_property
    def sections(self) -> dict[str, list[ClaimRecord]]:
        """By heading, in the order of their paper."""
        several = sum(paper is not None for paper, _ in self.papers) > 1
        sections: dict[str, list[ClaimRecord]] = {}
        for paper, claims in self.papers:
            headings, by_name = (
                paper.sections if paper else {},
                grouped(claims, lambda c: c.section),
            )
            for name in filter(by_name.__contains__, {**headings, **by_name}):
                heading = headings.get(name) or name[:1].upper() + name[1:] or "Claims"
                heading = f"{paper.title}: {heading}" if paper and several else heading
                sections.setdefault(heading, []).extend(sorted(by_name[name], key=_place))
        return sections

    @property
    def standings(self) -> dict[Standing, int]:
        """How many claims have each standing that occurs."""
        counts = Counter(claim.standing for claim in self.results.claims)
        return {standing: counts[standing] for standing in STANDINGS if counts[standing]}

    @property
    def failures(self) -> list[ClaimRecord]:
        """The claims with a check that ran and did not end as declared, gravest first."""
        amiss: tuple[Standing, ...] = "refuted", "error", "undecided"
        return [claim for standing in amiss for claim in self.results.with_standing(standing)]

    @property
    def errata(self) -> dict[str, list[ClaimRecord]]:
        """In order of consequence, under headings that say what it is, if any is declared."""
        groups = grouped(self.results.errata, self._consequence)
        return {"": groups[_UNDECLARED]} if list(groups) == [_UNDECLARED] else groups

    def _consequence(self, claim: ClaimRecord) -> str:
        if claim.erratum and claim.erratum.main_result:
            return f"Concerning the numbers of {self.title(claim.erratum.main_result)}"
        if claim.erratum and claim.erratum.kind == "conjecture":
            return "Settling a conjecture"
        is_minor = wording.is_harmless(claim)
        return "Leaving every theorem's use intact" if is_minor else _UNDECLARED

    def title(self, claim_id: str) -> str:
        """A claim may rest on one that this run did not collect."""
        return self.by_id[claim_id].title or claim_id if claim_id in self.by_id else claim_id

    @cached_property
    def _users(self) -> dict[str, list[tuple[str, str]]]:
        uses = ((used, claim.id) for claim in self.results.claims for used in claim.rests_on)
        return grouped(uses, lambda use: use[0])

    def users(self, claim_id: str) -> list[str]:
        """The claims whose proofs use this one."""
        return [user for _, user in self._users.get(claim_id, [])]

    def downstream(self, claim_id: str) -> list[str]:
        """The claims that rest on this one, directly or through others, nearest first."""
        reached = [claim_id]
        for each in reached:
            reached.extend(user for user in self.users(each) if user not in reached)
        return reached[1:]


def _place(claim: ClaimRecord) -> tuple[bool, bool, str, int]:
    """Numbered as in a paper (2.9, 2.10, A.1) and then the others, as they were collected."""
    if number := re.search(r"(\d+|[A-Z])\.(\d+)", claim.id):
        return False, number[1].isalpha(), number[1].zfill(9), int(number[2])
    return True, True, "", 0
