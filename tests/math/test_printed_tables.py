import re

import pytest
from scipy import stats

from probtui.math.uncertainty.printed_tables import TABLED_T, TABLED_Z, tabled_cdf
from probtui.text.catalogue import LANGUAGES, find


@pytest.mark.parametrize("z", [0, *TABLED_Z, *(-z for z in TABLED_Z)])
def test_the_cdf_agrees_with_scipy(z):
    assert tabled_cdf(z) == round(stats.norm.cdf(z), 4)


def test_t_agrees_with_scipy():
    for n, row in TABLED_T.items():
        assert row == {level: round(stats.t.interval(level, n - 1)[1], 3) for level in row}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("lesson_id", "type_id"),
    [
        ("clt", "mean_between"),
        ("clt", "rounding_errors"),
        ("hypothesis-test", "claimed_rate"),
        ("hypothesis-test", "drift_alarm"),
    ],
)
def test_questions_print_the_values_that_their_answers_use(lesson_id, type_id, language):
    rows = find(lesson_id, f"problems.{type_id}.question", language).splitlines()[-2:]
    zs, values = ([float(x) for x in re.findall(r"[\d.]+", row)] for row in rows)
    assert zs == list(TABLED_Z)
    assert values == [tabled_cdf(z) for z in zs]
