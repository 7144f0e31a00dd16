"""The scripts that produce the measurements in docs/figures.md. They are not in the wheel."""
