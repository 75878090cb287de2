import itertools
import math
import re
from fractions import Fraction

import pytest

from probtui.model.phrase import InputError
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize(
    ("a", "b"), [(range(9), range(4, 12)), (range(3), range(5, 20)), (range(10), range(6, 14)), (range(18), range(7))]
)
def test_values_agree_with_counting_twenty_equal_outcomes(a, b):
    a, b, everything = set(a), set(b), set(range(20))
    shown = values("events", p_a=len(a) / 20, p_b=len(b) / 20, p_both=len(a & b) / 20)
    assert shown["p_union"] == len(a | b) / 20
    assert shown["p_not_a"] == len(everything - a) / 20
    assert shown["p_neither"] == len(everything - a - b) / 20
    assert shown["p_a_given_b"] == len(a & b) / len(b)
    assert shown["p_b_given_a"] == len(a & b) / len(a)
    assert shown["p_a_given_not_b"] == len(a - b) / len(everything - b)
    assert shown["product"] == len(a) * len(b) / 400
    assert shown["disjoint"] == a.isdisjoint(b)
    assert shown["independent"] == (20 * len(a & b) == len(a) * len(b))


def test_conditioning_on_the_impossible_is_undefined_and_says_why():
    assert values("events", p_b=0)["p_a_given_b"] is None
    assert "B never happens" in Learner().open("events", p_b=0, event="conditional").prose


@pytest.mark.parametrize(("a", "b", "both"), [(0.3, 0.4, 0.35), (0.8, 0.7, 0.4)])
def test_an_impossible_overlap_is_refused(a, b, both):
    with pytest.raises(InputError):
        values("events", p_a=a, p_b=b, p_both=both)


@pytest.mark.parametrize(("a", "b", "both"), [(0.8, 0.3, 0.1), ("5/6", "1/2", "1/3"), (1, 1e-20, 1e-20)])
def test_the_least_overlap_survives_rounding(a, b, both):
    shown = values("events", p_a=a, p_b=b, p_both=both)
    assert (shown["p_union"], shown["p_neither"]) == (1, 0)


def test_the_overlap_is_pushed_by_the_events():
    assert Learner().open("events").press("end").state.p_both == 0.4
    assert Learner().open("events").press("home").state.p_both == 0


def test_following_the_first_hint_solves_only_the_first_challenge():
    learner = Learner().open("events").press("down down left*5 up left*3")
    assert set(learner.session.progress.solved) == {("events", "disjoint")}


def test_answers():
    def hundred(p_a, p_b, p_both):
        """Two sets among a hundred equal outcomes."""
        a, b, both = (round(100 * p) for p in (p_a, p_b, p_both))
        return set(range(a)), set(range(a - both, a - both + b))

    def chance(event, *shares):
        """Of an event, over every way that independent things can work or fail."""
        states = itertools.product((0, 1), repeat=len(shares))
        return sum(math.prod(p if x else 1 - p for x, p in zip(on, shares, strict=True)) for on in states if event(on))

    def once_known(p_a, p_b, p_both):
        a, b = hundred(p_a, p_b, p_both)
        return len(a & b) / len(b)

    def false_claim(p_a, p_b, p_both, large):
        a, b = hundred(p_a, p_b, p_both)
        outside, furthest = set(range(100)) - a, set(range(100 - round(100 * large), 100))
        counts = {"union": a | b, "neither": outside - b, "forced": a & furthest, "disjoint": a & outside}
        return {name: len(event) / 100 for name, event in counts.items()} | {"given": len(a & b) / len(b)}

    def relation(p_a, p_b, **_):
        a, b = hundred(p_a, p_b, 0)
        return {"overlaps": [0, chance(all, p_a, p_b)], "answer": [len(a | b) / 100, chance(any, p_a, p_b)]}

    def from_neither(p_a, p_b, neither, **_):
        a, b = hundred(p_a, p_b, p_a + p_b + neither - 1)
        return {"some": len(a | b) / 100, "only_a": len(a - b) / 100, "answer": len(a - b) / (100 - len(b))}

    def backup_system(routers, servers):
        def answered(on):
            return all(on[:routers]) and any(on[routers:])

        return {
            "route": lambda r: chance(all, *[r] * routers),
            "served": lambda s: chance(any, *[s] * servers),
            "answer": lambda r, s: chance(answered, *[r] * routers, *[s] * servers),
        }

    def second_checker(first, some, **_):
        second = 1 - (1 - some) / (1 - first)
        one = chance(lambda on: sum(on) == 1, first, second)
        return {"second": second, "one": one, "answer": one / chance(any, first, second)}

    check_answers(
        "events",
        either=lambda **shares: len(set.union(*hundred(**shares))) / 100,
        once_known=once_known,
        false_claim=false_claim,
        relation=relation,
        from_neither=from_neither,
        backup_system=backup_system,
        second_checker=second_checker,
    )


def test_steps():
    days, late, rain = set(range(20)), set(range(8)), set(range(4, 9))
    check_steps(
        "events",
        on_time=Fraction(len(days - late), len(days)),
        given=Fraction(len(late & rain), len(rain)),
        reverse=Fraction(len(late & rain), len(late)),
        multiply=Fraction(1, 5) * Fraction(1, 4),
    )
    counted = step_numbers("events", "either")
    assert [counted[name] for name in ("late", "rain", "both", "either", "added")] == [8, 5, 4, len(late | rain), 13]
    assert (counted["late_dry"], counted["dry"]) == (len(late - rain), len(days - rain))
    assert step_numbers("events", "square")["p_a_given_not_b"] == len(late - rain) / len(days - rain)


def test_the_overlap_decides_the_union_and_independence():
    assert [step_numbers("events", step)["either"] for step in ("either", "overlap", "level", "apart")] == [
        9,
        12,
        11,
        13,
    ]
    level, apart = step_numbers("events", "level"), step_numbers("events", "apart")
    assert level["p_a_given_b"] == level["p_a_given_not_b"] == level["p_a"]
    assert (apart["disjoint"], apart["independent"], apart["p_a_given_b"]) == (True, False, 0)


@pytest.mark.parametrize("width", [80, 81, 100, 110, 111, 120, 160])
def test_the_opening_tiles_can_be_counted(width):
    text = Learner(size=(width, 30), ascii=True, depth=0).learn("events").press("f12").text
    row = next(line for line in text.split("\n") if "#" in line)
    tiles = re.findall("[#:]+", row[row.index("#") :])
    assert [tile[0] for tile in tiles] == ["#"] * 8 + [":"] * 12
    assert len(set(map(len, tiles))) == 1
