from pathlib import Path

RELEASED = Path(__file__).parents[1] / "compatibility/released"
