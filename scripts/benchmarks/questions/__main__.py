"""Measures the matcher on questions that it was not fitted on, with the model of meaning and without."""

import argparse
import time
from collections import Counter

from narrator import store
from narrator.core.teaching.answering import matcher_for
from narrator.core.teaching.matching import Matcher
from narrator.store.embeddings import load_embed
from scripts.benchmarks.questions import fitting
from scripts.benchmarks.questions.questions import GAMES, read


def measure(matcher: Matcher, name: str, misses: bool) -> None:
    questions, tally, times = read(name, matcher), Counter[str](), []
    for question in questions:
        began = time.process_time()
        key, fits = matcher.nearest(question.standard, question.at_hand)
        times.append(time.process_time() - began)
        if not question.right:
            outcome = "unanswerable, and answered" if fits else "unanswerable, and declined"
        else:
            outcome = f"{'right' if key in question.right else 'wrong'} {'answer' if fits else 'offer'}"
        tally[outcome] += 1
        if misses and outcome not in ("right answer", "unanswerable, and declined"):
            print(f"    {outcome}: {question.said} -> {key}")
    answerable = sum(bool(question.right) for question in questions)
    for outcome, count in sorted(tally.items()):
        total = len(questions) - answerable if outcome.startswith("un") else answerable
        print(f"  {outcome}: {count} of {total} ({count / total:.0%})")
    print(f"  CPU: median {sorted(times)[len(times) // 2] * 1000:.1f} ms, slowest {max(times) * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark questions", description=__doc__)
    parser.add_argument("--fit", action="store_true", help="refit on tune.tsv, and list its misses")
    fit = parser.parse_args().fit
    embed = load_embed(store.ensure("minilm"))
    if fit:
        fitting.refit(embed)
    for label, model in (("With the model", embed), ("By words alone", None)):
        began = time.process_time()
        matcher = matcher_for(GAMES, model)
        size = f"{len(matcher.keys)} answers, {len(matcher.wordings)} wordings"
        print(f"{label} ({size}, indexed in {(time.process_time() - began) * 1000:.0f} ms)")
        measure(matcher, "tune" if fit else "fresh", misses=fit and model is not None)


if __name__ == "__main__":
    main()
