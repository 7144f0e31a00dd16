"""What training sees: the split, the batches and their augmentation."""
