"""The exact workloads through Icepool 2.2 (github.com/HighDiceRoller/icepool), each the fastest fair way found:
steps are cached, and battles take a bounded number of rounds instead of its Markov solver.

    python3 with_icepool.py risk-30    prints milliseconds, not counting the import, then the answer
"""

import sys
import time
from functools import cache

from icepool import Die, Pool, d, d6, d10


def bag():
    @cache
    def step(red, blue, winner, fleeing, left):
        if red < 0:
            return red, blue, winner, fleeing, left
        over = (-1, 0, 0, False, left)

        def drew(colour):
            if fleeing and colour == winner:
                return over
            first = winner or colour
            return red - (colour == 1), blue - (colour == 2), first, colour != first, left + (colour == 1)

        return Die([drew(1), drew(2), over], times=[red, blue, 1])

    return Die([(60, 40, 0, False, 0)]).map(step, star=True, repeat=102).marginals[4].mean()


def risk():
    @cache
    def losses(red, white):
        # sort_pair is only right for pools of one size, so each keeps as many as are paired.
        pairs = min(red, white)
        return d6.pool(red).highest(pairs).sort_pair(">", d6.pool(white).highest(pairs)).size()

    @cache
    def step(a, b):
        if a == 0 or b == 0:
            return a, b
        pairs = min(a, b, 2)
        return losses(min(a, 3), min(b, 2)).map(lambda won: (a - pairs + won, b - won))

    return Die([(30, 30)]).map(step, star=True, repeat=45).marginals[1].probability(0)


def unlike():
    dice = Pool([d(sides) for sides in (4, 6, 8, 10, 12)] * 2)
    return (dice - dice).size().mean()


def volleys():
    @cache
    def hits(dice):
        return dice @ (d6 <= 2)

    @cache
    def step(a, b):
        if a == 0 or b == 0:
            return a, b
        # A round in which nobody is hit is rolled again, which bounds the number of rounds.
        return Die({
            (x, y): ours * theirs
            for x, ours in hits(b).map(lambda n: max(0, a - n)).items()
            for y, theirs in hits(a).map(lambda n: max(0, b - n)).items()
            if (x, y) != (a, b)
        })

    return 1 - Die([(15, 14)]).map(step, star=True, repeat=28).marginals[0].probability(0)


WORK = {
    "bag-60": bag,
    "keep-40d10": lambda: d10.highest(40, 20).mean(),
    "pairs-10": lambda: d6.pool(10).sort_pair(">", d6.pool(10)).size().mean(),
    "risk-30": risk,
    "sum-200d6": lambda: (200 @ d6).probability(">=", 720),
    "unlike-10": unlike,
    "volleys-15": volleys,
}

started = time.perf_counter()
answer = float(WORK[sys.argv[1]]())
print((time.perf_counter() - started) * 1000, answer)
