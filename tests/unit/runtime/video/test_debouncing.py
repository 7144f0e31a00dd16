from itertools import groupby

from hypothesis import given
from hypothesis import strategies as st

from kenlet.runtime.video.debouncing import Debouncer


@given(st.lists(st.sampled_from(["a", "b", None]), max_size=40), st.integers(1, 3))
def test_debouncer_reports_each_long_run_once(labels, hold):
    debouncer = Debouncer(hold)
    long_runs = [label for label, run in groupby(labels) if len(list(run)) >= hold]
    assert [label for label in labels if debouncer.update("door", label)] == [label for label, _ in groupby(long_runs)]
