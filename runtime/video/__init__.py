"""Video files, cameras and streams. PyAV is imported only when one is opened."""

from kenlet.runtime.video.predicting import FramePrediction, predict_video

__all__ = ["FramePrediction", "predict_video"]
