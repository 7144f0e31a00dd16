"""The worker process of `anomalib_peers`. It imports anomalib but not Kenlet, so it runs in anomalib's environment.

It reads the arguments of `run_model` as JSON from standard input. An interrupted run resumes from its files.
"""

import hashlib
import json
import resource
import sys
import time
from functools import partial
from itertools import batched
from pathlib import Path
from timeit import timeit
from typing import Any

import numpy as np
import torch

_BATCH_SIZE = 8
_CANDIDATE_COUNT = 2048
_ROWS_PER_BLOCK = 1024


def select_k_centers(features: torch.Tensor, count: int, first_index: int) -> list[int]:
    """Return the indices of `count` rows of `features`, by greedy k-center selection (Sener and Savarese, 2018).

    Starting at `first_index`, each centre is the row that is farthest from all earlier centres. anomalib passes over
    every row for each centre. This selects the same rows, but tracks only the farthest candidates until a row
    outside them could be the farthest, and then updates all rows in one matrix product.
    """
    distances = features.new_full((len(features),), torch.inf)
    centers, new_centers = [first_index], [first_index]
    while len(centers) < count:
        center_features = features[new_centers]
        nearest = [torch.cdist(block, center_features).amin(1) for block in features.split(_ROWS_PER_BLOCK)]
        distances = torch.minimum(distances, torch.cat(nearest))
        distances[new_centers] = -torch.inf
        candidate_distances, candidates = distances.topk(min(_CANDIDATE_COUNT, len(features)))
        pairwise_distances = torch.cdist(features[candidates], features[candidates]).fill_diagonal_(-torch.inf)
        lowest_distance, new_centers = candidate_distances[-1], []
        while len(centers) + len(new_centers) < count and candidate_distances.max() >= lowest_distance:
            index = candidate_distances.argmax()
            new_centers.append(int(candidates[index]))
            candidate_distances = torch.minimum(candidate_distances, pairwise_distances[index])
        centers += new_centers
    return centers


def _select_coreset_indices(sampler: Any) -> list[int]:
    """Replace `KCenterGreedy.select_coreset_idxs` of `sampler`: the same projection, then `select_k_centers`."""
    sampler.model.fit(sampler.embedding)
    features = sampler.model.transform(sampler.embedding)
    return select_k_centers(features, sampler.coreset_size, int(torch.randint(len(features), (1,))))


def get_prediction_path(directory: Path, image_path: Path) -> Path:
    """Return the file in `directory` that stores the prediction for the content of `image_path`."""
    return directory / f"{hashlib.sha256(image_path.read_bytes()).hexdigest()}.json"


@torch.no_grad()
def run_model(model: str, directory: str, train: list[str], test: list[str], timed: list[str]) -> None:
    """Fit one of anomalib's models at its defaults, predict and time it.

    Args:
        model: A class in `anomalib.models` that is fitted without gradients.
        directory: Receives the weights, `costs.json` and one JSON file a prediction.
        train: The paths of the good training images.
        test: Those of the images to predict.
        timed: Those of the images to time, from file to prediction.
    """
    from anomalib import models
    from anomalib.data.utils import read_image
    from anomalib.models.components import KCenterGreedy

    KCenterGreedy.select_coreset_idxs = _select_coreset_indices
    torch.manual_seed(0)
    module = getattr(models, model)()
    network, transform = module.model, module.pre_processor.transform
    weights_path, costs_path = Path(directory, "weights.pt"), Path(directory, "costs.json")
    if costs_path.exists():
        network.load_state_dict(torch.load(weights_path))
        costs = json.loads(costs_path.read_bytes())
    else:
        start_time, start_cpu_time = time.perf_counter(), time.process_time()
        network.training = True  # collects features; the backbone's batch norm stays in evaluation mode
        for paths in batched(train, _BATCH_SIZE):
            network(torch.stack([transform(read_image(path, as_tensor=True)) for path in paths]))
        module.fit()
        torch.save(network.state_dict(), weights_path)
        costs = {
            "backbone": network.backbone,
            "megabytes": weights_path.stat().st_size / 1e6,
            "training_seconds": time.perf_counter() - start_time,
            "cpu_seconds": time.process_time() - start_cpu_time,
            "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
        }
        costs_path.write_text(json.dumps(costs), "utf-8")
    network.eval()

    def predict_image(path: str) -> dict[str, Any]:
        image = read_image(path, as_tensor=True)
        output = network(transform(image)[None])
        anomaly_map = output.anomaly_map.squeeze()
        peak_cell = np.array(np.unravel_index(int(anomaly_map.argmax()), anomaly_map.shape))
        y, x = (peak_cell + 0.5) / anomaly_map.shape * image.shape[1:]
        return {"anomaly_score": float(output.pred_score), "peak": [x, y]}

    for path in test:
        if not (prediction_path := get_prediction_path(Path(directory), Path(path))).exists():
            prediction_path.write_text(json.dumps(predict_image(path)), "utf-8")
    seconds = [timeit(partial(predict_image, path), number=1) for path in timed]
    costs |= {"latency": 1000 * float(np.median(seconds)), "threads": torch.get_num_threads()}
    costs_path.write_text(json.dumps(costs), "utf-8")


if __name__ == "__main__":
    run_model(**json.load(sys.stdin))
