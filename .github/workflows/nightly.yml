# The history lives on the branch nightly-history, since caches and artifacts expire.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: First accept the latest night as the baseline
        type: boolean
        default: false

permissions: {}

concurrency:
  group: nightly

jobs:
  night:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write
    outputs:
      report: ${{ steps.report.outcome }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make .venv/installed

      - name: Fetch the history
        id: history
        run: |
          branch=$(git ls-remote --heads origin nightly-history)
          if [ -n "$branch" ]; then
            git fetch origin nightly-history:nightly-history
            git worktree add reports/history nightly-history
          else
            git worktree add --detach reports/history
            git -C reports/history switch --orphan nightly-history
          fi
      - name: Accept the latest night
        if: inputs.accept
        run: .venv/bin/sgd-verify accept --history reports/history
      - name: Run the night
        timeout-minutes: 100 # less than the job's, so that an unfinished night is saved
        run: .venv/bin/sgd-verify nightly --history reports/history --out reports/latest
      - name: Save the history
        if: ${{ always() && steps.history.outcome == 'success' }}
        working-directory: reports/history
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add --all
          git commit --allow-empty --message "Night of $(date --utc +%F) on $GITHUB_SHA"
          git push origin nightly-history

      - name: Summarise
        if: ${{ !cancelled() && hashFiles('reports/latest/comparison.md') }}
        run: cat reports/latest/comparison.md reports/latest/coverage.md >> "$GITHUB_STEP_SUMMARY"
      - id: report
        if: ${{ !cancelled() && hashFiles('reports/latest/index.html') }}
        uses: actions/upload-pages-artifact@v4
        with:
          path: reports/latest
          retention-days: 30

  slow-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make test-slow

  publish:
    needs: night
    # A night that regressed is the one that people want to read.
    if: ${{ !cancelled() && needs.night.outputs.report == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
