"""Refits narrator/understanding/intents.onnx from the sentences. It takes about an hour of one core."""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

from narrator import store
from narrator.store.intent_model import MODEL, Vocabulary
from narrator.understanding.model_input import TAGS
from scripts.training.understanding.examples import Example, Examples
from scripts.training.understanding.network import Network

_BATCH, _RATE, _WARM_UP = 32, 7e-4, 0.04
_SMOOTHING = 0.02  # some sentences are fairly read two ways, so certainty should not pay without limit


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train understanding", description=__doc__)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=_RATE)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="faster, on a processor that has it")
    parser.add_argument("--out", type=Path, default=MODEL, metavar="FILE")
    parser.add_argument(
        "--checkpoint", type=Path, metavar="FILE", help="start from it if it exists, and keep it"
    )
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    folder, examples = store.ensure("minilm"), Examples(args.seed)
    first = examples.epoch()
    marks = sorted(
        {m for each in first for m in (*each.situation, *(m for t in each.tokens for m in t.marks))}
    )
    vocabulary = Vocabulary(folder, marks)
    network = Network(folder / "model_quantized.onnx", len(marks), len(examples.labels), len(TAGS))
    if args.checkpoint and args.checkpoint.exists():
        network.trained = {
            name: saved.requires_grad_() for name, saved in torch.load(args.checkpoint).items()
        }
    optimiser = torch.optim.AdamW(network.trained.values(), _RATE, weight_decay=0.0, fused=True)
    about = {"labels": examples.labels, "marks": marks, "ordinary": sorted(examples.ordinary)}
    about["first_names"] = sorted(examples.name_words & examples.ordinary)
    for epoch in range(args.epochs):
        began, right = time.monotonic(), 0
        chosen = examples.epoch() if epoch else first
        batches = [*_batches(chosen, vocabulary, examples.labels, random.Random(epoch))]
        for step, (ids, marked, labels, tags) in enumerate(batches):
            done = (epoch + step / len(batches)) / args.epochs
            optimiser.param_groups[0]["lr"] = args.rate * min(
                done / _WARM_UP + 0.01, (1 - done) / (1 - _WARM_UP)
            )
            with torch.autocast("cpu", torch.bfloat16, args.bfloat16):
                label_scores, tag_scores = (each.float() for each in network(ids, marked, training=True))
            loss = functional.cross_entropy(label_scores, labels, label_smoothing=_SMOOTHING)
            loss += functional.cross_entropy(tag_scores.transpose(1, 2), tags, reduction="sum") / len(ids) / 2
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.trained.values(), 1.0)
            optimiser.step()
            right += int((label_scores.argmax(1) == labels).sum())
        print(
            f"Epoch {epoch + 1}: {right / len(chosen):.1%} right, {time.monotonic() - began:.0f} s",
            flush=True,
        )
        if args.checkpoint:
            torch.save({name: tensor.detach() for name, tensor in network.trained.items()}, args.checkpoint)
        network.export(args.out, about)


def _batches(
    examples: Sequence[Example], vocabulary: Vocabulary, labels: Sequence[str], rng: random.Random
) -> Iterator[tuple[Any, Any, Any, Any]]:
    """Sentences of like length go together, so that little work is spent on padding."""
    encoded = [(vocabulary.encode(each.tokens, each.situation), each) for each in examples]
    encoded.sort(key=lambda pair: len(pair[0][0]) + rng.uniform(0, 3))
    starts = list(range(0, len(encoded), _BATCH))
    rng.shuffle(starts)
    for batch in (encoded[start : start + _BATCH] for start in starts):
        ids, marks = (
            torch.nn.utils.rnn.pad_sequence(
                [torch.tensor(arrays[part]) for arrays, _ in batch], batch_first=True
            )
            for part in (0, 1)
        )
        tags = torch.full(ids.shape, -100)
        for row, ((_, _, places), example) in zip(tags, batch, strict=True):
            row[places] = torch.tensor([TAGS.index(tag) for tag in example.tags[: len(places)]])
        yield ids, marks, torch.tensor([labels.index(example.label) for _, example in batch]), tags


if __name__ == "__main__":
    main()
