from PIL import Image

from kenlet.core.data.samples import Sample
from kenlet.distill.data.frame_sizes import measure_frame_shape


def write_samples(directory, sizes):
    for index, size in enumerate(sizes):
        Image.new("L", size).save(directory / f"{index}.png")
    return [Sample(str(directory / f"{index}.png"), str(index)) for index in range(len(sizes))]


def test_similar_sizes_give_the_median_crop_without_a_warning(tmp_path, caplog):
    samples = write_samples(tmp_path, [(100, 40), (104, 42), (110, 44)])
    assert measure_frame_shape(samples, (0, 0, 0.5, 1)) == (42, 52) and not caplog.text


def test_mixed_sizes_give_the_majority_and_name_the_others(tmp_path, caplog):
    assert measure_frame_shape(write_samples(tmp_path, [(100, 40)] * 3 + [(40, 100)] * 2), None) == (40, 100)
    assert "2 of 5 images" in caplog.text and "3.png (40 x 100)" in caplog.text
