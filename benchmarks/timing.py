import time
from collections.abc import Callable, Iterable


def best_seconds(task: Callable[[], object], repeats: int = 5) -> float:
    """The fastest of several runs, after one that compiles."""

    def once() -> float:
        started = time.perf_counter()
        task()
        return time.perf_counter() - started

    once()
    return min(once() for _ in range(repeats))


def print_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    titles = list(header)
    print(f"\n| {' | '.join(titles)} |\n|---|{'--:|' * (len(titles) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
