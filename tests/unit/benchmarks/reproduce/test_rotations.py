import pytest

from kenlet.benchmarks.reproduce.rotations import list_rotations, remove_classes
from kenlet.core.data.datasets import Dataset
from kenlet.core.data.samples import Sample


@pytest.mark.parametrize("class_count", [3, 4, 5, 6, 11, 65])
def test_five_rotations_leave_out_each_class_once(class_count):
    classes = [f"class {index:02}" for index in range(class_count)]
    rotations = list_rotations(classes, 5)
    assert sorted(name for left_out in rotations for name in left_out) == classes
    assert all(0 < len(left_out) <= class_count - 2 for left_out in rotations)
    assert list_rotations(classes, 2) == rotations[:2]


def test_two_classes_have_no_rotation():
    assert list_rotations(["a", "b"], 5) == []


def test_removing_a_class_renumbers_both_splits():
    samples = [Sample(name, name, label) for label, name in enumerate("abc")]
    dataset = remove_classes(Dataset(list("abc"), samples, samples[1:]), ["b"])
    assert [dataset.classes[sample.label] for sample in dataset.train + dataset.held_out] == ["a", "c", "c"]
    assert [sample.path for sample in dataset.train + dataset.held_out] == ["a", "c", "c"]
