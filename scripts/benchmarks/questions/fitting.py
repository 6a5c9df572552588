"""Makes the matcher's two files: the vectors of the known wordings, and the weights fitted on tune.tsv."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from narrator.core.meaning import Embed
from narrator.core.teaching import matching
from narrator.core.teaching.answering import matcher_for
from narrator.core.teaching.matching import Matcher, Weights, checksum
from scripts.benchmarks.questions.questions import GAMES, read

FOLDER = Path(matching.__file__).parent
_RIDGE = 0.01  # only keeps Newton's steps finite
# Beside a right answer's 1. An offer of the right topic costs the table one "yes".
_RIGHT_OFFER, _WRONG_ANSWER = 0.5, -1.0


def write_vectors(embed: Embed) -> None:
    wordings = sorted(set(matcher_for(GAMES, None).wordings))
    vectors = embed(wordings)
    whole = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    checksums = np.array([checksum(wording) for wording in wordings], np.uint32)
    np.savez_compressed(FOLDER / "vectors.npz", checksums=checksums, vectors=whole)


def fit(matcher: Matcher) -> Weights:
    """A softmax over the answers, by Newton's method; then the threshold that serves the table best."""
    questions = read("tune", matcher)
    evidence = np.array([matcher.evidence(each.standard, each.at_hand) for each in questions], float)
    right = np.array([[key in each.right for key in matcher.keys] for each in questions])
    answerable = right.any(axis=1)
    rows, wanted = evidence[answerable], right[answerable] / right[answerable].sum(axis=1, keepdims=True)
    weights = np.zeros(rows.shape[2])
    for _ in range(60):
        chances = np.exp(rows @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        centred = rows - np.einsum("qa,qae->qe", chances, rows)[:, None]
        slope = np.einsum("qa,qae->e", chances - wanted, rows) + _RIDGE * weights
        curve = np.einsum("qa,qae,qaf->ef", chances, centred, centred) + _RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1.0, float(np.linalg.norm(step)))  # whole steps overshoot at first
    scores = evidence @ weights
    best, correct = scores.max(axis=1), right[np.arange(len(right)), scores.argmax(axis=1)]
    gain = np.where(correct, 1 - _RIGHT_OFFER, _WRONG_ANSWER)
    threshold = max(best, key=lambda least: gain[best >= least].sum())
    return Weights([round(float(weight), 2) for weight in weights], round(float(threshold), 2))


def refit(embed: Embed) -> None:
    write_vectors(embed)
    both = {"meaning": fit(matcher_for(GAMES, embed)), "words": fit(matcher_for(GAMES, None))}
    text = json.dumps({name: asdict(weights) for name, weights in both.items()}, indent=1)
    (FOLDER / "weights.json").write_text(text + "\n", "utf-8")
