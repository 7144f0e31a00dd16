"""`adapt`: unsupervised domain adaptation, to a target domain that has only unlabelled images."""
