"""Waiting longer after each failure."""

from dataclasses import dataclass

_MOST_STEPS = 64  # far past any longest wait, and keeps the power small however often something fails


@dataclass(frozen=True)
class Backoff:
    first_seconds: int
    longest_seconds: int
    factor: int = 2
    first_after: int = 1
    """The number of failures in a row that brings the first wait."""

    def seconds(self, failures: int) -> int:
        if failures < self.first_after:
            return 0
        growth: int = self.factor ** min(failures - self.first_after, _MOST_STEPS)
        return min(self.first_seconds * growth, self.longest_seconds)
