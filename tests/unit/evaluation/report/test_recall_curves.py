import pytest

from helpers.reports import build_manifest, build_outputs, build_samples, generate_outputs
from kenlet.evaluation.calibration.recall import fit_recall_rules, get_label_index
from kenlet.evaluation.report.recall_curves import compute_recall_curves


def test_curves_start_at_the_threshold_and_predict_the_price_of_a_rule():
    manifest, (labels, outputs) = build_manifest(), generate_outputs(0, 3, 300)
    curves = compute_recall_curves(manifest, samples := build_samples(labels), outputs)
    assert len(curves) == 4 and [curve.recalls[0] for curve in curves] == sorted(curve.recalls[0] for curve in curves)
    for curve in curves:
        index = get_label_index(manifest.classes, curve.label)
        assert curve.recalls[0] == pytest.approx(100 * (outputs.label[labels == index] == index).mean(), abs=0.01)
        assert curve.recalls[-1] == 100 and curve.false_alarms == sorted(curve.false_alarms)
        assert list(curve.rule_false_alarms) == [0.9, 0.95]  # about 75 samples cannot guarantee 0.99
        for recall, rate in curve.rule_false_alarms.items():
            threshold = fit_recall_rules(manifest.threshold, {curve.label: recall}, manifest.classes, samples, outputs)
            (rule,) = threshold.recall_rules
            assert rate == pytest.approx(100 * rule.false_alarms / rule.other_sample_count, abs=0.01)


def test_label_without_misses_has_no_curve():
    curves = compute_recall_curves(build_manifest(), build_samples([0, 1, 1]), build_outputs([0, 1, 0], 3))
    assert [(curve.label, curve.recalls) for curve in curves] == [("grüne Linie", [50, 100])]
