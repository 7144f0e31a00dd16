"""The one loop, and where it runs."""
