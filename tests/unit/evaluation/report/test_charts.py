from hypothesis import given
from hypothesis import strategies as st

from kenlet.evaluation.report.charts import build_axis


@given(st.floats(-1e4, 1e4), st.sampled_from([0, 0.003, 1, 47, 100, 9999]))
def test_axis_spans_its_values(low, span):
    ticks = build_axis("", low, low + span).ticks
    assert 2 <= len(ticks) <= 8 and ticks[0] - 1e-5 <= low <= low + span <= ticks[-1] + 1e-5
