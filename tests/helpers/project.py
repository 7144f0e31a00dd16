from pathlib import Path

PROJECT_DIRECTORY = Path(__file__).parents[2]
PACKAGES = ["core", "runtime", "evaluation", "export", "review", "distill", "benchmarks", "cli"]  # in import order
