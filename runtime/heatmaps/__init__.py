"""Heatmaps: where in an image the evidence for a prediction is."""

from kenlet.runtime.heatmaps.heatmap import Heatmap

__all__ = ["Heatmap"]
