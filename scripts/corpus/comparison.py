"""Holds findings against verdicts."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .tables import Key


@dataclass
class Changes:
    appeared: list[Key]
    true_gone: list[Key]
    false_gone: list[Key]
    false_left: list[Key]


def sample(findings: Iterable[Key], size: int, seed: int) -> list[Key]:
    """At most `size` findings for each project and check.

    Each finding has a rank of its own, so a change to a check moves few of them
    into the sample or out of it.
    """

    def rank(key: Key) -> bytes:
        return hashlib.sha256("\t".join([str(seed), *key]).encode()).digest()

    taken: Counter[tuple[str, str]] = Counter()
    chosen = []
    for key in sorted(findings, key=rank):
        taken[key.project, key.check] += 1
        if taken[key.project, key.check] <= size:
            chosen.append(key)
    return chosen


def compare(
    findings: set[Key], to_judge: Iterable[Key], verdicts: dict[Key, bool]
) -> Changes:
    gone = sorted(verdicts.keys() - findings)
    return Changes(
        appeared=sorted(key for key in to_judge if key not in verdicts),
        true_gone=[key for key in gone if verdicts[key]],
        false_gone=[key for key in gone if not verdicts[key]],
        false_left=sorted(key for key in findings if verdicts.get(key) is False),
    )
