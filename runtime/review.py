"""The documented import path of `review_rows`, which is implemented in `kenlet.review`."""

from kenlet.review import ReviewRow, review, review_rows

__all__ = ["ReviewRow", "review", "review_rows"]
