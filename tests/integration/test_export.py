"""`export`, on the tiny released network."""

import json
import shutil

import numpy as np
import pytest
from onnx import numpy_helper
from PIL import Image

from helpers.commands import run_distill
from helpers.tiny_model import predict_scores, write_tiny_model
from kenlet.core.errors import KenletError
from kenlet.core.model_directory import read_manifest, read_split, write_manifest, write_out_of_fold_probabilities
from kenlet.export import compilation, export, parity, trials
from kenlet.export.quantization import variants
from kenlet.export.quantization.variants import Variant
from kenlet.runtime import Classifier


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory, train_directory, test_directory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny") / "m", train_directory, test_directory)


def transform_initializer(graph, name, transform):
    (tensor,) = (tensor for tensor in graph.graph.initializer if tensor.name == name)
    tensor.CopyFrom(numpy_helper.from_array(transform(numpy_helper.to_array(tensor)), name))
    return graph


def list_held_out_paths(model_directory):
    return [sample.path for sample in read_split(model_directory, read_manifest(model_directory)).held_out]


def test_export_matches_its_source_and_stores_no_path(
    trained_model, exported_model, test_directory, train_directory, teacher
):
    assert np.allclose(
        predict_scores(exported_model, test_directory), predict_scores(trained_model, test_directory), atol=1e-2
    )
    assert read_manifest(exported_model).gate.flipped == 0
    for file in exported_model.iterdir():
        assert file.suffix in (".json", ".onnx", ".xml", ".bin", ".npz")
        assert not any(
            str(path).encode() in file.read_bytes() for path in (train_directory.parent, teacher, "site-packages")
        )


@pytest.mark.parametrize("target", ["onnx", "openvino"])
@pytest.mark.parametrize("precision", ["fp16", "int8"])
def test_threshold_is_calibrated_on_the_compiled_scores(tiny_model, tmp_path, target, precision):
    report = export(tiny_model, tmp_path / "m", target=target, precision=precision, keep=0.985)
    assert report.manifest.threshold.value == pytest.approx(
        predict_scores(tmp_path / "m", list_held_out_paths(tiny_model)).min(), abs=1e-3
    )


@pytest.mark.parametrize("target", ["onnx", "openvino"])
def test_keep_sets_the_threshold_inside_the_graph(tiny_model, tmp_path, target):
    threshold = export(tiny_model, tmp_path / "m", target=target, precision="fp32", keep=0.5).manifest.threshold
    predictions = list(Classifier.load(tmp_path / "m").predict_many(list_held_out_paths(tiny_model)))
    assert [prediction.label is not None for prediction in predictions] == [
        prediction.score >= threshold.value for prediction in predictions
    ]
    assert sum(prediction.label is None for prediction in predictions) == (len(predictions) + 1) // 2 - 1


def test_collapsed_variant_is_not_written(tiny_model, tmp_path, monkeypatch):
    def build_collapsed_series(graph, precision, *_):
        if precision == "int8":
            transform_initializer(graph, "backbone.projection.weight", np.negative)
        return [iter([Variant(graph)])]

    monkeypatch.setattr(compilation, "build_variant_series", build_collapsed_series)
    with pytest.raises(KenletError, match=r"nothing was written, because int8 (loses|flips)"):
        export(tiny_model, tmp_path / "m", precision="int8")
    assert not list(tmp_path.iterdir())
    assert export(tiny_model, tmp_path / "m").manifest.precision == "fp32"


@pytest.mark.parametrize("has_ood_examples", [True, False])
def test_variant_that_rejects_fewer_ood_images_fails(
    train_directory, test_directory, tmp_path, monkeypatch, has_ood_examples
):
    train = shutil.copytree(train_directory, tmp_path / "train")
    (train / "other").mkdir()
    for shade in range(30 * has_ood_examples):
        Image.new("L", (20, 20), 4 * shade).save(train / "other" / f"{shade}.png")
    model = write_tiny_model(tmp_path / "trained", train, test_directory)
    assert export(model, tmp_path / "good", precision="fp32").manifest.gate.stand_ins != has_ood_examples
    min_known_score, get_engine = predict_scores(model, test_directory).min(), compilation.ModelWriter.engine.fget

    def get_lenient_engine(writer):
        """Return an engine that accepts every image whose score is below all known images."""
        engine = get_engine(writer)
        infer = type(engine).infer

        def infer_leniently(pixels):
            probabilities, score, label = infer(engine, pixels)
            return [probabilities, np.where(score < min_known_score - 1e-3, 100, score), label]

        engine.infer = infer_leniently
        return engine

    monkeypatch.setattr(compilation.ModelWriter, "engine", property(get_lenient_engine))
    with pytest.raises(
        KenletError, match=r"rejects \d+ fewer of \d+ " + ("unknown" if has_ood_examples else "synthetic")
    ):
        export(model, tmp_path / "m", precision="fp32")


def test_export_without_samples_keeps_precision_and_threshold(tiny_model, test_directory, tmp_path):
    source = export(tiny_model, tmp_path / "onnx", precision="fp32").manifest
    converted = export(tmp_path / "onnx", tmp_path / "openvino", target="openvino").manifest
    assert (converted.precision, converted.threshold) == ("fp32", source.threshold)
    for options in ({"precision": "int8"}, {"keep": 0.9}):
        with pytest.raises(KenletError, match="--data"):
            export(tmp_path / "onnx", tmp_path / "m", **options)
    assert export(tmp_path / "onnx", tmp_path / "m", precision="int8", data=test_directory).manifest.gate.photos == 75


def test_reference_outputs_detect_a_wrong_conversion(tiny_model, tmp_path, monkeypatch):
    export(tiny_model, tmp_path / "onnx", precision="fp32")
    read = compilation.onnx_target.read_model
    monkeypatch.setattr(
        compilation.onnx_target,
        "read_model",
        lambda directory: transform_initializer(read(directory), "head.rivals.bias", lambda bias: bias + 1),
    )
    with pytest.raises(KenletError, match="score of the reference outputs"):
        export(tmp_path / "onnx", tmp_path / "m", target="openvino")


@pytest.mark.parametrize("target", ["onnx", "openvino"])
def test_int8_scores_match_on_avx2(tiny_model, test_directory, tmp_path, target, monkeypatch):
    monkeypatch.setattr(trials, "select_preferred_trial", lambda _: 0)
    export(tiny_model, directory := tmp_path / "first", target=target, precision="int8")
    if target == "onnx":  # only OpenVINO can be limited to an older instruction set
        export(directory, directory := tmp_path / "second", target="openvino", data=test_directory)
    avx2_run = run_distill(
        "predict",
        directory,
        test_directory,
        "--json",
        setup_code="import os; os.environ['ONEDNN_MAX_CPU_ISA'] = 'AVX2'",
    )
    scores = [prediction.score for prediction in Classifier.load(directory).predict_many(test_directory)]
    assert np.allclose(
        [json.loads(line)["score"] for line in avx2_run.stdout.splitlines()], scores, atol=0.1 * np.std(scores)
    )


def test_failed_variant_is_replaced_by_the_next_and_timed_again(tiny_model, tmp_path, monkeypatch):
    latencies = iter([{"0": 1, "1": 9, "2": 2}, {"0": 1, "1": 9, "2": 2}, {"0": 3, "1": 9, "2": 2}])
    failure_reasons = iter(["flips too many", "flips too many", None])
    monkeypatch.setattr(trials, "measure_median_latencies", lambda calls: dict.fromkeys(calls, 9) | next(latencies))
    monkeypatch.setattr(parity, "find_exceeded_limit", lambda *_: next(failure_reasons))
    monkeypatch.setattr(variants, "MAX_NOISE", np.inf)
    first, second, selected, *_ = export(tiny_model, tmp_path / "m").trials
    assert first.failure_reason and second.failure_reason and first.note != second.note and selected.precision == "fp32"


def write_overfitted_model(directory, train_directory, test_directory, compute_probabilities):
    """Write a model whose held-out samples are in the head's fit, with the given out-of-fold probabilities."""
    manifest = read_manifest(write_tiny_model(directory, train_directory, test_directory, optimism=0.5))
    samples = read_split(directory, manifest).held_out
    probabilities = {sample.key: compute_probabilities(index, sample.label) for index, sample in enumerate(samples)}
    write_out_of_fold_probabilities(directory, probabilities)
    write_manifest(directory, manifest)
    return directory


def test_parity_accuracy_is_out_of_fold(tiny_model, train_directory, test_directory, tmp_path):
    def mispredict_every_fifth(index, label):
        return np.roll([0.8, 0.1, 0.1], label + (index % 5 == 0))

    assert export(tiny_model, tmp_path / "in-sample", precision="fp32").manifest.gate.accuracy > 0.9
    model = write_overfitted_model(tmp_path / "model", train_directory, test_directory, mispredict_every_fifth)
    manifest = export(model, tmp_path / "out", precision="fp16").manifest
    assert manifest.gate.accuracy == manifest.gate.source_accuracy == manifest.history[-1].metrics.accuracy == 0.8
    assert "out_of_fold.npz" not in manifest.files


def test_parity_reports_no_accuracy_without_out_of_fold_probabilities(train_directory, test_directory, tmp_path):
    model = write_tiny_model(tmp_path / "model", train_directory, test_directory, optimism=0.5)
    manifest = export(model, tmp_path / "out", precision="fp32").manifest
    assert manifest.gate.accuracy is manifest.gate.source_accuracy is manifest.history[-1].metrics is None
    assert "accuracy" not in str(manifest.gate)


def test_parity_detects_flips_that_in_sample_confidence_hides(
    tiny_model, train_directory, test_directory, tmp_path, monkeypatch
):
    def build_biased_series(graph, *_):
        return [
            iter(
                [
                    Variant(
                        transform_initializer(
                            graph, "head.classifier.bias", lambda bias: bias + np.float32([0.1, 0, 0])
                        )
                    )
                ]
            )
        ]

    model = write_overfitted_model(
        tmp_path / "model", train_directory, test_directory, lambda _, label: np.roll([0.34, 0.33, 0.33], label)
    )
    monkeypatch.setattr(compilation, "build_variant_series", build_biased_series)
    export(tiny_model, tmp_path / "confident", precision="fp32")
    with pytest.raises(KenletError, match=r"loses \d+ correct predictions"):
        export(model, tmp_path / "out", precision="fp32")
