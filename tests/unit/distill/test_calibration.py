import numpy as np

from kenlet.distill.calibration import select_keep
from kenlet.distill.config.recipe import CalibrationConfig

CONFIG = CalibrationConfig(keep=0.95, min_keep=0.85)
LABELS, KNOWN_SCORES = np.r_[np.zeros(199, int), np.full(20, -1)], np.linspace(0, 5, 199)
LONG_TAILED_SCORES = np.r_[np.full(19, -9), KNOWN_SCORES[19:], np.full(20, -5)]


def test_keep_is_lowered_only_where_that_rejects_the_unknown_samples():
    assert select_keep(LABELS, LONG_TAILED_SCORES, CONFIG) == 0.9
    assert select_keep(LABELS, np.r_[KNOWN_SCORES, np.full(20, -5)], CONFIG) == 0.95  # they are rejected already
    assert select_keep(LABELS, np.r_[KNOWN_SCORES, np.full(20, 4)], CONFIG) == 0.95  # 0.85 would not reject them


def test_keep_stays_if_it_is_fixed_or_few_samples_are_unknown():
    assert select_keep(LABELS, LONG_TAILED_SCORES, CalibrationConfig(keep=0.95)) == 0.95
    assert select_keep(LABELS[:203], LONG_TAILED_SCORES[:203], CONFIG) == 0.95
