import pytest

from kenlet.export.precision_selection import select_preferred_trial
from kenlet.export.results import PrecisionTrial


@pytest.mark.parametrize(
    ("megabytes_and_times", "expected_index"),
    [([(5, 5), (5, 7), (17, 7)], 0), ([(5, 9), (5, 7.3), (17, 7)], 1), ([(5, 7), (5, 7.2)], 1), ([(5, 9), (17, 7)], 1)],
)
def test_auto_prefers_the_fastest_then_the_smallest_then_the_highest_precision(megabytes_and_times, expected_index):
    assert (
        select_preferred_trial([PrecisionTrial("", *measurements) for measurements in megabytes_and_times])
        == expected_index
    )
