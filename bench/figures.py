"""What a section of the benchmark yields: a figure, with its baseline, target and verdict."""

import statistics
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    baseline: str = ''
    target: str = ''
    # None if there is no target, or the run was too small to judge it.
    met: bool | None = None

    @property
    def verdict(self):
        return '' if self.met is None else 'met' if self.met else 'MISSED'


@dataclass(frozen=True)
class NotRun:
    """Stands for figures whose input is missing."""

    name: str
    why: str


def amount(value, unit):
    return f'{value:,.0f} {unit}' if value >= 100 else f'{value:.3g} {unit}'


def ratio(name, ours, baseline, unit, *, at_most=None):
    times = ours / baseline
    measured = f'{amount(ours, unit)}, {times:.2f} times'
    if at_most is None:
        return Figure(name, measured, amount(baseline, unit))
    target = f'at most {at_most:g} times'
    return Figure(name, measured, amount(baseline, unit), target, times <= at_most)


def speed_up(name, ours, baseline, unit, *, at_least):
    times = baseline / ours
    measured = f'{amount(ours, unit)}, {times:.2f} times as fast'
    target = f'{at_least:g} times as fast'
    return Figure(name, measured, amount(baseline, unit), target, times >= at_least)


def under(name, ours, limit, unit, *, baseline=None):
    beside = '' if baseline is None else amount(baseline, unit)
    return Figure(name, amount(ours, unit), beside, f'under {limit:g} {unit}', ours < limit)


def none_of(name, count, total, *, baseline=''):
    return Figure(name, f'{count:,} of {total:,}', baseline, 'none', count == 0)


def share(name, count, total, *, at_least=None, baseline=''):
    """`at_least` is a fraction. An empty set is not judged."""
    measured = f'{count:,} of {total:,}'
    if at_least is None or not total:
        return Figure(name, measured, baseline)
    target = 'all' if at_least == 1 else f'at least {at_least:.0%}'
    return Figure(name, measured, baseline, target, count / total >= at_least)


def percentile(values, rank):
    return statistics.quantiles(values, n=100, method='inclusive')[rank - 1]
