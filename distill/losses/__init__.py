"""Loss functions, one module for each method or term."""
