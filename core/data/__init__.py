"""Data set readers, samples, splits and duplicate detection."""
