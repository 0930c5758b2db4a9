name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        notebooks: [none, 1/3, 2/3, 3/3]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install -y fonts-noto-cjk
      - run: python3 run.py cpu
      - run: python3 run.py test --notebooks ${{ matrix.notebooks }}

  # PyPI's torch for these two systems is the CPU build.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: python run.py book
      - run: python -m pip install -r requirements.txt
      - run: >-
          python -m pytest --nbval
          book/02-lstm/whole-cell.ipynb
          book/07-applications/forecasting.ipynb
          book/09-review/workbook-cells.ipynb

  # Set the repository variable GPU_RUNNER to a runner's label. Pull requests
  # are left out, since they would run a stranger's code on that machine.
  gpu:
    if: vars.GPU_RUNNER != '' && github.event_name == 'push'
    runs-on: ${{ vars.GPU_RUNNER }}
    timeout-minutes: 90
    env:
      BOOK_DEVICE: cuda
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install -r requirements.txt
      - run: python -m pytest tests/devices
      - run: python -m pytest --nbval book
