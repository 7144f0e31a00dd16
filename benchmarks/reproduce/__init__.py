"""`reproduce`: resumable grids of training runs."""
