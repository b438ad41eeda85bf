import pytest
from django.utils import translation

from qualifying.par import gap_to_par


@pytest.mark.parametrize(
    ("total", "par", "wet", "words", "figure"),
    [
        (16, 15.1696, False, "0.8 over par", "+0.8"),
        (13, 15.1696, False, "2.2 under par", "\N{MINUS SIGN}2.2"),
        (16, 15.15, False, "0.9 over par", "+0.9"),
        (15, 15.04, False, "level with par", "±0.0"),
        (15, 14.95, False, "0.1 over par", "+0.1"),
        (17, 15, True, "2.0 over dry par", "+2.0"),
        (14, 15, True, "1.0 under dry par", "\N{MINUS SIGN}1.0"),
        (15, 15, True, "level with dry par", "±0.0"),
    ],
)
def test_a_gap_to_par_is_told_to_one_decimal(total, par, wet, words, figure):
    gap = gap_to_par(total, par, wet)
    assert (str(gap), gap.figure) == (words, figure)


def test_a_gap_takes_the_readers_decimal_mark():
    with translation.override("fr"):
        gap = gap_to_par(16, 15.2, False)
        assert (gap.figure, "0,8" in str(gap)) == ("+0,8", True)


def test_there_is_no_gap_without_a_total_or_a_par():
    assert (gap_to_par(None, 15.2, False), gap_to_par(16, None, False)) == (None, None)
