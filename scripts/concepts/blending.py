"""Estimates how likely each concept is to come to mind with each other one.

A logistic regression learns to tell the written links from the other pairs, without seeing the link itself:
from the embeddings, WordNet and the links around it. It then rates every pair, written or not.
"""

import numpy as np

from concepts.sources import Source

# These were fitted to benchmarks/guessing_cases.txt and the odd lines of children_cases.tsv, and rounded.
WRITTEN_SHARE = 0.45
BACKWARD_SHARE = 0.65
HALVING_RANK = 5
TRAIT = 0.05
SCENE = 0.15
RESPONSE_SHARE = 0.3

_STAND_INS = 3
_UNLINKED_SAMPLE = 0.03
_NEWTON_STEPS = 12


def written_matrix(sources: list[Source]) -> np.ndarray:
    numbers = {source.key: number for number, source in enumerate(sources)}
    written = np.zeros((len(sources), len(sources)), np.float32)
    for row, source in enumerate(sources):
        for rank, key in enumerate(source.associations):
            written[row, numbers[key]] = 1 / (1 + rank / HALVING_RANK)
        written[row, [numbers[key] for key in source.traits]] = TRAIT
        written[row, [numbers[key] for key in source.scenes]] = SCENE
    return written


def response_strengths(keys: list[str], numbers: dict[str, int]) -> dict[int, float]:
    """As in people's answers, the second response is about half as common as the first."""
    return {numbers[key]: 1 / rank for rank, key in enumerate(keys, 1)}


def response_matrix(sources: list[Source]) -> np.ndarray:
    """A concept with no responses has its first associations instead."""
    numbers = {source.key: number for number, source in enumerate(sources)}
    responses = np.zeros((len(sources), len(sources)), np.float32)
    for row, source in enumerate(sources):
        strengths = response_strengths(source.responses or source.associations[:_STAND_INS], numbers)
        responses[row, list(strengths)] = list(strengths.values())
    return responses


def shares(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1e-12)


def outside_features(
    cosines: list[np.ndarray], relations: list[np.ndarray], frequency: np.ndarray, written: np.ndarray
) -> list[np.ndarray]:
    """Return what can be said of any English word and a concept, whether or not the word has a list."""
    column = np.broadcast_to(frequency, cosines[0].shape)
    features = [*relations, column, column**2]
    typical = shares(written + written.T).T
    for cosine in cosines:
        # The last is how close the word is to the things that are linked to the concept.
        features += [cosine, np.maximum(cosine, 0) ** 2, cosine @ typical]
    return features


def link_features(sources: list[Source], written: np.ndarray, cosines: list[np.ndarray]) -> list[np.ndarray]:
    """Return what the other written links say about each pair."""
    linked = (written > SCENE).astype(np.float32)
    traits = (written > 0) - linked
    either = np.maximum(written, written.T)
    # A step through a concept that is linked to everything says little.
    rarity = 1 / np.sqrt(either.sum(axis=0) + 1)
    steps = [(first * rarity) @ second for first in (written, written.T) for second in (written, written.T)]
    topics, parts = (np.array([getattr(source, name) for source in sources]) for name in ("topic", "part"))
    return [
        written.T,
        linked.T,
        traits.T,
        *(np.log(step + 0.03) for step in steps),
        *(written @ cosine / (written.sum(axis=1, keepdims=True) + 1) for cosine in cosines),
        np.log(linked.sum(axis=0) - linked + 1),
        topics[:, None] == topics,
        parts[:, None] == parts,
    ]


def fit(features: list[np.ndarray], written: np.ndarray) -> np.ndarray:
    """Return a weight for each feature."""
    luck = np.random.default_rng(0).random(written.shape, np.float32)
    chosen = ((written > 0) | (luck < _UNLINKED_SAMPLE)) & ~np.eye(len(written), dtype=bool)
    inputs = np.column_stack([*(feature[chosen] for feature in features), np.ones(chosen.sum())])
    is_link = written[chosen] > 0
    importance = np.where(is_link, written[chosen], 1)
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (importance * (chance - is_link)) + weights
        curve = (inputs.T * (importance * chance * (1 - chance))) @ inputs + np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    weights[-1] += np.log(_UNLINKED_SAMPLE)
    return weights


def predict(features: list[np.ndarray], weights: np.ndarray) -> np.ndarray:
    """Return the chance that each pair would be written as a link."""
    odds = np.full(features[0].shape, weights[-1], np.float32)
    for feature, weight in zip(features, weights[:-1].astype(np.float32), strict=True):
        odds += weight * feature
    return 1 / (1 + np.exp(-odds))


def blend(written: np.ndarray, responses: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Return how strongly each row's concept points to each column's. A row adds up to about 1."""
    np.fill_diagonal(predicted, 0)
    forward = WRITTEN_SHARE * shares(written) + (1 - WRITTEN_SHARE) * shares(predicted)
    both_ways = (1 - BACKWARD_SHARE) * forward + BACKWARD_SHARE * forward.T
    return RESPONSE_SHARE * shares(responses) + (1 - RESPONSE_SHARE) * both_ways
