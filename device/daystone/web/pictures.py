"""Where everything goes in the mood curve and the map. The templates draw them as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations, pairwise
from math import cos, pi, sin, sqrt
from statistics import fmean

from daystone.base.days import Days
from daystone.insight.readings import mood_side
from daystone.insight.subjects import Subject, of_kind
from daystone.insight.surveys import Survey
from daystone.when.calendar import Unit

WIDTH, CURVE_HEIGHT, MAP_HEIGHT = 360, 190, 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 12, 12, 26
# So that every point is wide enough for a finger.
_MOST_DAYS_FOR = {Unit.DAY: 40, Unit.WEEK: 200, Unit.MONTH: 1_200, Unit.QUARTER: 3_700}
_MOST_PEOPLE, _MOST_NODES, _MOST_LINKS = 9, 14, 30
_ACROSS, _DOWN, _LONGEST_LABEL = 132, 150, 14


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    days: Days
    mood: float
    side: str


@dataclass(frozen=True)
class Curve:
    days: Days
    dots: list[Dot]
    # Only neighbours are joined, so that a gap in the diary shows as one.
    lines: list[tuple[Dot, Dot]]
    # Each is a mood and its height.
    rules: list[tuple[int, float]]


@dataclass(frozen=True)
class Node:
    x: float
    y: float
    radius: float
    subject: Subject
    label: str
    side: str


@dataclass(frozen=True)
class Map:
    nodes: list[Node]
    # Each with how thick it is.
    links: list[tuple[Node, Node, float]]


def curve_of(survey: Survey, days: Days) -> Curve:
    unit = next((unit for unit, most in _MOST_DAYS_FOR.items() if len(days) <= most), Unit.YEAR)
    dots = []
    for point in survey.curve(unit):
        held = Days(max(point.days.first, days.first), min(point.days.last, days.last))
        x = _across(held.first + (held.last - held.first) / 2, days)
        dots.append(Dot(x, _height(point.mood), held, round(point.mood, 1), mood_side(point.mood)))
    lines = [
        (one, other) for one, other in pairwise(dots) if (other.days.first - one.days.last).days <= 3 * unit
    ]
    return Curve(days, dots, lines, [(mood, _height(mood)) for mood in (1, 4, 7, 10)])


def map_of(survey: Survey) -> Map:
    """Round a ring, with those who share the most entries side by side."""
    people = of_kind(survey.subjects, "person")[:_MOST_PEOPLE]
    chosen = [*people, *of_kind(survey.subjects, "activity", "place")][:_MOST_NODES]
    moods = {felt.seq: felt.mood for felt in survey.with_mood if felt.mood}
    most = max((len(subject.seqs) for subject in chosen), default=1)
    nodes = []
    for at, subject in enumerate(_by_nearness(chosen)):
        angle, felt = 2 * pi * at / len(chosen), [moods[seq] for seq in subject.seqs if seq in moods]
        x, y = WIDTH / 2 + _ACROSS * sin(angle), MAP_HEIGHT / 2 - 8 - _DOWN * cos(angle)
        label = subject.name if len(subject.name.encode()) <= _LONGEST_LABEL + 4 else _cut(subject.name)
        radius = 7 + 11 * sqrt(len(subject.seqs) / most)
        side = mood_side(fmean(felt) if felt else None)
        nodes.append(Node(round(x), round(y), round(radius), subject, label, side))
    shared = [(one, other, _shared(one.subject, other.subject)) for one, other in combinations(nodes, 2)]
    strongest = sorted((link for link in shared if link[2]), key=lambda link: -link[2])[:_MOST_LINKS]
    links = [(one, other, round(0.6 + 4 * count / strongest[0][2], 1)) for one, other, count in strongest]
    return Map(nodes, links)


def _by_nearness(subjects: Sequence[Subject]) -> list[Subject]:
    ring, rest = list(subjects[:1]), list(subjects[1:])
    while rest:
        ring.append(max(rest, key=lambda subject: _shared(subject, ring[-1])))
        rest.remove(ring[-1])
    return ring


def _shared(one: Subject, other: Subject) -> int:
    return len(set(one.seqs).intersection(other.seqs))


def _cut(name: str) -> str:
    """By bytes, since a Chinese character is both wider and longer."""
    return name.encode()[:_LONGEST_LABEL].decode(errors="ignore").rstrip() + "…"


def _across(day: date, days: Days) -> float:
    return round(_LEFT + (WIDTH - _LEFT - _RIGHT) * ((day - days.first).days + 0.5) / len(days), 1)


def _height(mood: float) -> float:
    return round(_TOP + (CURVE_HEIGHT - _TOP - _BOTTOM) * (10 - mood) / 9, 1)
