name: Push

on:
  push:
    branches-ignore: [nightly-history]
  pull_request:

permissions:
  contents: read

concurrency:
  group: push-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make lint
      - run: .venv/bin/pytest -n auto --verify-report=reports/latest
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('reports/latest/coverage.md') }}
        run: cat reports/latest/coverage.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && hashFiles('reports/latest/index.html') }}
        with:
          name: report-${{ matrix.python }}
          path: reports/latest
