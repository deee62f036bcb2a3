# What python/check needs.
channels: [conda-forge]
dependencies:
  - python=3.12
  - hatchling
  - jpype1=1.7
  - mypy=1.20
  - pandas=3.0
  - pip
  - pytest
  - ruff=0.16
  - scikit-learn=1.9
