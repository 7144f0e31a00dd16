"""Calibration of the threshold: the score below which an image is unknown."""
