import shutil

import open_clip
import torch
from msgspec.structs import replace
from PIL import Image

from kenlet.core.data.datasets import read_unlabeled_samples
from kenlet.core.images import Preprocessing
from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.models.teachers import TeacherPool


def test_the_cache_key_covers_everything_that_changes_an_embedding(tmp_path, teacher):
    hardware, default_preprocessing = Hardware("cpu", mixed_precision=False), Preprocessing(32)

    def embed_images(name=teacher, preprocessing=default_preprocessing):
        samples = read_unlabeled_samples(tmp_path / "images", preprocessing)
        return TeacherPool(hardware, preprocessing)[name].embed_samples(samples)

    (tmp_path / "images").mkdir()
    Image.linear_gradient("L").save(tmp_path / "images/a.png")
    original = embed_images()
    config_path = shutil.copytree(teacher, tmp_path / "other") / "open_clip_config.json"
    config_path.write_text(config_path.read_text()[:-1] + ', "preprocess_cfg": {"mean": [0, 0, 0]}}')
    assert not torch.allclose(embed_images(str(config_path.parent)), original)
    hardware.dtype = torch.bfloat16
    assert not torch.equal(embed_images(), original)
    hardware.dtype = torch.float32
    assert torch.equal(embed_images(), original)
    assert not torch.allclose(embed_images(preprocessing=replace(default_preprocessing, crop=(0, 0, 1, 0.3))), original)
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "images/a.png")
    assert not torch.allclose(embed_images(), original)


def test_truncated_prompts_embed_as_padded_ones_do(teacher):
    model = open_clip.create_model(f"local-dir:{teacher}").eval()
    expected = model.encode_text(open_clip.tokenize(["one okapi", "one very small okapi"]), normalize=True)
    teachers = TeacherPool(Hardware("cpu", mixed_precision=False), Preprocessing(32))
    assert torch.allclose(teachers[teacher].embed_names(["okapi", "very small okapi"], ["one {}"]), expected, atol=1e-5)
