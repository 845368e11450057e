"""Who won a run of games, with confidence intervals."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.pictures.rates import Bar, rates_drawing
from tabletop.puzzles.words import counted

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class WinRate:
    """How a bot, seat or slot did. A shared win is split; an unfinished game is won by nobody."""

    name: str
    games: int
    wins: float
    mean_score: float

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the rate."""
        spread = _Z_95**2 / self.games
        middle = (self.rate + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * self.rate * (1 - self.rate) + spread**2 / 4) / (1 + spread)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    def to_json(self) -> dict[str, Any]:
        low, high = self.interval
        figures = {"wins": self.wins, "rate": self.rate, "low": low, "high": high}
        rounded = {key: round(value, 4) for key, value in figures.items()}
        score = round(self.mean_score, 4)
        return {"name": self.name, "games": self.games, **rounded, "score": score}


@dataclass(frozen=True, repr=False)
class Simulation(Drawable):
    """The statistics of the games that were played."""

    games: int
    mean_moves: float
    endings: dict[str, int]
    """How often each ending came; "unfinished" is a game that reached the cap on moves."""
    by_bot: tuple[WinRate, ...]
    by_seat: tuple[WinRate, ...]
    """By start slot in a game that has those, and else by place in the order of play."""

    def to_json(self) -> dict[str, Any]:
        """The fields of `game simulate --json`."""
        return {
            "games": self.games,
            "unfinished": self.endings.get("unfinished", 0),
            "mean_moves": round(self.mean_moves, 4),
            "endings": dict(self.endings),
            "bots": [rate.to_json() for rate in self.by_bot],
            "seats": [rate.to_json() for rate in self.by_seat],
        }

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each bot and then each seat, for a data frame."""
        groups = {"bot": self.by_bot, "seat": self.by_seat}
        return [{"by": by, **rate.to_json()} for by, rates in groups.items() for rate in rates]

    def to_svg(self) -> str:
        """A bar for each win rate, with its interval."""
        groups = [
            [Bar(rate.name, rate.rate, *rate.interval) for rate in rates]
            for rates in (self.by_bot, self.by_seat)
        ]
        title = f"Wins in {counted(self.games, 'game')}, with 95% intervals"
        return rates_drawing(title, groups).to_text()

    def __repr__(self) -> str:
        rates = ", ".join(f"{rate.name} {rate.rate:.0%}" for rate in self.by_bot)
        return f"<Simulation of {counted(self.games, 'game')}: {rates}>"
