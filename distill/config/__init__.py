"""From options to a recipe. Only `resolution` imports torch."""
