"""`teach`: new classes, more samples and unknown examples for a finished model, without torch."""
