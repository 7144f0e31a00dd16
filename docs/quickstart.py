"""Trains on four textures, exports the model, shows that it rejects a fifth, and teaches it that one.

The images are tiles from six sample images of scikit-image: brick, grass, gravel and a cat (CC0),
Hubble's eXtreme Deep Field (NASA), and stained tissue (Center for Microscopy and Molecular Imaging).
"""

import shlex
import subprocess
import sys
from itertools import product
from pathlib import Path

from PIL import Image
from skimage import data

DEMO_DIRECTORY = Path("demo")
KNOWN = {"brick": data.brick, "grass": data.grass, "gravel": data.gravel, "stars": data.hubble_deep_field}
NEW = {"tissue": data.immunohistochemistry}
UNKNOWN = {"cat": data.chelsea}
GRID_SIZE = 7


def write_tiles() -> None:
    """Split each source image into disjoint tiles. The last two columns are the test set."""
    sources = {name: load() for name, load in (KNOWN | NEW | UNKNOWN).items()}
    for (name, source), row, column in product(sources.items(), range(GRID_SIZE), range(GRID_SIZE)):
        if column >= GRID_SIZE - 2:
            directory = DEMO_DIRECTORY / "test" / name
        elif name in KNOWN:
            directory = DEMO_DIRECTORY / "train" / name
        elif name in NEW and (row + column) % 3 == 0:
            directory = DEMO_DIRECTORY / "new" / name
        else:
            continue
        side = len(source) // GRID_SIZE
        directory.mkdir(parents=True, exist_ok=True)
        Image.fromarray(source[row * side :, column * side :][:side, :side]).save(directory / f"{row}{column}.png")


def run_distill(comment: str, command: str) -> None:
    """Print `comment` and `command`, run the command, and exit if it fails."""
    print(f"\n# {comment}\n$ distill {command}", flush=True)
    if code := subprocess.run([sys.executable, "-m", "kenlet.cli", *shlex.split(command)]).returncode:
        sys.exit(code)


if __name__ == "__main__":
    write_tiles()
    examples = " ".join(f"demo/test/{name}/36.png" for name in KNOWN | NEW | UNKNOWN)
    run_distill("Train on brick, grass, gravel and stars.", "train demo/train --out demo/model --overwrite")
    run_distill("Export it for ONNX Runtime.", "export demo/model --target onnx --out demo/model-onnx --overwrite")
    run_distill("It has never seen tissue, or a cat.", f"predict demo/model-onnx {examples}")
    run_distill("Teach it tissue, without training.", "teach demo/model-onnx demo/new --out demo/taught --overwrite")
    run_distill("Predict again.", f"predict demo/taught {examples}")
    run_distill("Check it on all the test images.", "benchmark demo/taught --data demo/test --out demo/report")
    print(f"\nOpen {(DEMO_DIRECTORY / 'report/report.html').resolve().as_uri()}")
    print("To try your own images on a page, run: uv run distill serve demo/taught")
