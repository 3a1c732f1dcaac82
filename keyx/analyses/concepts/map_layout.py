"""Where the concepts lie on the map: near those that they occur with, and each with room for its label."""

import textwrap
from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.concept_network import ConceptNetwork
from keyx.support.arrays import Indices, Matrix, Vector
from keyx.support.wording import text_width

# The map's units are meant as pixels. The page grows with what it has to hold.
_NARROWEST, _SHAPE, _FILLED = 760, 0.64, 0.40
_FONTS, _RADII = (13, 20), (3.5, 21)
_LINE_HEIGHT, _LINE_LENGTH = 1.12, 19
_MARGIN, _GAP, _BETWEEN_TOPICS = 30, 5, 15
# A link within a topic pulls this many times as hard, which keeps each topic in one piece.
_COHESION = 3
# And each concept is drawn to all of its topic, this many times as hard as to all that it is linked with.
_TOGETHERNESS = 1.0
_EMBEDDING_STEPS, _SPREADING_STEPS = 300, 260


@dataclass(frozen=True, eq=False)
class MapLayout:
    """Each concept is a circle with its label below it."""

    width: int
    height: int
    centres: Matrix  # (nodes, 2) of the circles, from the top left
    radii: Vector  # (nodes,) the area grows with the documents that mention it
    fonts: Vector  # (nodes,) the size grows with the documents that have it as a keyphrase
    lines: list[list[str]]  # of each label


def map_layout(network: ConceptNetwork) -> MapLayout:
    mentioning = network.counts.mentioning[network.concepts]
    if not len(mentioning):
        return MapLayout(
            _NARROWEST, round(_SHAPE * _NARROWEST), np.zeros((0, 2)), np.zeros(0), np.zeros(0), []
        )
    largest = min(_RADII[1], 2 * _RADII[0] * np.sqrt(mentioning.max() / np.median(mentioning)))
    radii = np.maximum(largest * np.sqrt(mentioning / mentioning.max()), _RADII[0])
    nominating = np.maximum(network.counts.nominating[network.concepts], 1)
    spread = np.log(nominating / np.median(nominating)).clip(0)
    fonts = np.round(_FONTS[0] + np.ptp(_FONTS) * spread / max(spread.max(), 2), 1)
    lines = list(map(_wrapped, network.labels))
    widths = fonts * np.array([max(map(text_width, each)) for each in lines])
    widths[[nodes[0] for nodes in network.regions.values()]] *= 1.1  # A topic's first is set in bold.
    heights = 2 * radii + fonts * _LINE_HEIGHT * np.array(list(map(len, lines)))
    boxes = np.column_stack([np.maximum(widths, 2 * radii), heights])

    width = max(
        _NARROWEST, widths.max() + 3 * _MARGIN, np.sqrt((boxes + _GAP).prod(axis=1).sum() / _FILLED / _SHAPE)
    )
    page = np.round([width, width * _SHAPE])
    centres = _spread(_embedded(network), boxes, network.topic, page)
    centres[:, 1] += radii - heights / 2
    return MapLayout(int(page[0]), int(page[1]), centres, radii, fonts, lines)


def _wrapped(label: str) -> list[str]:
    """The label in the fewest lines, of about equal length."""
    count = min(3, -(-len(label) // _LINE_LENGTH))
    for length in range(len(label) // count, len(label)):
        if len(lines := textwrap.wrap(label, max(length, 1), break_long_words=False)) <= count:
            return lines
    return [label]


def _embedded(network: ConceptNetwork) -> Matrix:
    """Places by t-SNE (van der Maaten and Hinton, 2008) on the association strengths, with unit variance."""
    size, alike = len(network.concepts), network.topic[:, None] == network.topic
    pull = (network.backbone + 0.15 * network.strength) * np.where(alike, _COHESION, 1)
    pull = (
        pull / np.maximum(pull.sum(axis=1, keepdims=True), 1e-9)
        + _TOGETHERNESS * alike / alike.sum(axis=1)[:, None]
    )
    pull = (pull + pull.T + 0.02 / size) * (1 - np.eye(size))
    pull = (pull / max(pull.sum(), 1e-9)).astype(np.float32)
    points = np.random.default_rng(0).normal(0, 0.01, (size, 2)).astype(np.float32)
    step = np.zeros_like(points)
    for turn in range(_EMBEDDING_STEPS if size > 2 else 0):
        squares = (points**2).sum(axis=1)
        near = 1 / (1 + squares[:, None] + squares - 2 * points @ points.T)
        np.fill_diagonal(near, 0)
        force = ((3 if turn < _EMBEDDING_STEPS // 4 else 1) * pull - near / near.sum()) * near
        step = 0.8 * step - size / 2 * (force.sum(axis=1)[:, None] * points - force @ points)
        points += step
    centred = (points - points.mean(axis=0)).astype(float)
    turned = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    turned *= np.where(turned[0] > 0, -1, 1)  # An eigenvector's sign is arbitrary.
    return turned / np.maximum(turned.std(axis=0), 1e-9)


def _spread(points: Matrix, boxes: Matrix, topic: Indices, page: Vector) -> Matrix:
    """The middles of the boxes, moved from `points` until they cover the page evenly and do not overlap.

    First each keeps others out of a wide ellipse, which evens the density; then only the boxes count.
    """
    room = page / 2 - boxes / 2 - _MARGIN
    centres = np.clip(points / 1.9 * (page / 2 - _MARGIN), -room, room).astype(np.float32)
    gaps = np.where(topic[:, None] == topic, _GAP, _BETWEEN_TOPICS)
    needed = ((boxes[:, None, i] + boxes[:, i]) / 2 + gaps for i in (0, 1))
    wide, high = (np.where(np.eye(len(boxes)), 1e-9, each).astype(np.float32) for each in needed)
    others, noise = 1 - np.eye(len(boxes), dtype=np.float32), np.random.default_rng(0)
    for turn in range(_SPREADING_STEPS):
        centres += noise.normal(0, 0.05, centres.shape)
        x, y = (centres[:, None, i] - centres[:, i] for i in (0, 1))
        if turn < _SPREADING_STEPS // 3:
            apart = np.hypot(x / wide, y / high) + 1e-6
            push = 0.12 * others * np.maximum(1.42 - apart, 0) / apart
            move = np.column_stack([(push * x).sum(axis=1), (push * y).sum(axis=1)])
        else:
            across, down = wide - np.abs(x), high - np.abs(y)
            overlap = (across > 0.5) & (down > 0.5)
            if not overlap.any():
                break
            sideways = across < down
            pushes = overlap * sideways * across * np.sign(x), overlap * ~sideways * down * np.sign(y)
            move = 0.55 * np.column_stack([each.sum(axis=1) for each in pushes])
        centres = np.clip(centres + move, -room, room).astype(np.float32)
    return centres.astype(float) + page / 2
