"""Fits the deployed head to a trained backbone: one module for each row of `kenlet.core.heads.HEADS`."""
