"""Conversion of a graph's backbone to lower precisions."""
