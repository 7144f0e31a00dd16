name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v6
        with:
          path: ~/.cache/huggingface
          key: pretrained-weights-${{ hashFiles('distill/models/registry.py') }}
      - run: bash .ci/run
