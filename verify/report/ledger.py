"""The claims of a run, arranged for reading: by section, by consequence, by what rests on what."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from verify.results import STANDINGS, ClaimRecord, Results, Standing

Item = TypeVar("Item")
Key = TypeVar("Key")


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Groups in the order of their first members."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


@dataclass
class Ledger:
    results: Results

    @cached_property
    def by_id(self) -> dict[str, ClaimRecord]:
        return {claim.id: claim for claim in self.results.claims}

    @cached_property
    def sections(self) -> dict[str, list[ClaimRecord]]:
        sections = grouped(self.results.claims, _heading)
        return {heading: sorted(claims, key=_place) for heading, claims in sections.items()}

    @property
    def standings(self) -> dict[Standing, int]:
        counts = Counter(claim.standing for claim in self.results.claims)
        return {standing: counts[standing] for standing in STANDINGS if counts[standing]}

    @property
    def failures(self) -> list[ClaimRecord]:
        """The claims with a check that ran and did not end as declared, gravest first."""
        amiss: tuple[Standing, ...] = "refuted", "error", "undecided"
        return [claim for standing in amiss for claim in self.results.with_standing(standing)]

    @property
    def errata(self) -> dict[str, list[ClaimRecord]]:
        """In order of consequence, under headings that say what it is."""
        return grouped(self.results.errata, self._consequence)

    def _consequence(self, claim: ClaimRecord) -> str:
        if not claim.erratum:
            return "Of undeclared consequence"
        if claim.erratum.main_result:
            return f"Concerning the numbers of {self.title(claim.erratum.main_result)}"
        is_guess = claim.erratum.kind == "conjecture"
        return "Settling a conjecture" if is_guess else "Leaving every theorem's use intact"

    def title(self, claim_id: str) -> str:
        """A claim may rest on one that this run did not collect."""
        return self.by_id[claim_id].title or claim_id if claim_id in self.by_id else claim_id

    def users(self, claim_id: str) -> list[str]:
        """The claims whose proofs use this one."""
        return [claim.id for claim in self.results.claims if claim_id in claim.rests_on]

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


def _heading(claim: ClaimRecord) -> str:
    return claim.section[:1].upper() + claim.section[1:] or "Claims"
