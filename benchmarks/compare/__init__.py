"""`benchmark`: compares models on labelled images."""
