"""Metrics, threshold calibration, label issues, latency and reports. Works without torch."""
