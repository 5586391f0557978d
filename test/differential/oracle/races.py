"""Finds the races among the accesses of one launch to one region."""

import itertools
from collections import defaultdict

from .faults import Fault, Kind
from .memory import Access, Moment, Region

WARP = 32


def find_races(region: Region) -> set[Fault]:
    """Within a warp, a race is certain only if the compiler may hide a store from a read."""
    may_be_cached = region.is_shared and not region.is_volatile
    races: dict[tuple[int, int], bool] = {}
    for accesses in region.accesses.values():
        if len(accesses) > 1:
            for group in _rivals(accesses):
                _pair_up(group, races, may_be_cached)
    return {
        Fault(Kind.RACE, line, certain)
        for lines, certain in races.items()
        for line in lines
    }


def _rivals(accesses: list[Access]) -> list[list[Access]]:
    """Splits a location's accesses at the barriers, if a single block makes them all."""
    if all(access.stored is None for access in accesses):
        return []
    if accesses[0].moment.block != accesses[-1].moment.block:
        return [accesses]
    intervals = defaultdict(list)
    for access in accesses:
        intervals[access.moment.barriers].append(access)
    return list(intervals.values())


def _pair_up(
    accesses: list[Access], races: dict[tuple[int, int], bool], may_be_cached: bool
) -> None:
    if len({access.stored for access in accesses} - {None}) == 1:
        accesses = _without_harmless(accesses)
    sites = defaultdict(list)
    for access in accesses:
        sites[access.line, access.stored is None, access.atomic].append(access)
    for first, second in itertools.combinations_with_replacement(sites.values(), 2):
        lines = first[0].line, second[0].line
        if races.get(lines) or (first[0].atomic and second[0].atomic):
            continue
        if len({access.stored for access in first + second}) == 1:
            continue  # Only reads, or only stores of one value.
        for a, b in itertools.product(first, second):
            if a.stored != b.stored and _unordered(a.moment, b.moment):
                races[lines] = not _same_warp(a.moment, b.moment) or (
                    may_be_cached and (_feeds(a, b) or _feeds(b, a))
                )
                if races[lines]:
                    break


def _without_harmless(accesses: list[Access]) -> list[Access]:
    """Where all store one value, a thread that has stored it can read nothing else."""
    writers = set()
    kept = []
    for access in accesses:
        if access.stored is not None:
            writers.add(access.moment[:2])
        if access.stored is not None or access.moment[:2] not in writers:
            kept.append(access)
    return kept


def _feeds(store: Access, read: Access) -> bool:
    """As in `s[t] = x;` and then `y = s[t ^ 1];`."""
    return read.stored is None and store.precedes(read)


def _same_warp(a: Moment, b: Moment) -> bool:
    return a.block == b.block and a.thread // WARP == b.thread // WARP


def _unordered(a: Moment, b: Moment) -> bool:
    if a.block != b.block:
        return True
    if a.thread == b.thread or a.barriers != b.barriers:
        return False
    return not _same_warp(a, b) or a.warp_barriers == b.warp_barriers
