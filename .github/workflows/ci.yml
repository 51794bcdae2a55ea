name: CI

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # In points of the win rate, and of the shares of lives kept and waves cleared. The label
  # "rebalance" says that a large shift is meant, and 100 points allows any.
  BOUND: ${{ contains(github.event.pull_request.labels.*.name, 'rebalance') && 100 || 15 }}

defaults:
  run:
    shell: bash

jobs:
  headless:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: headless-${{ runner.arch }}-${{ hashFiles('Cargo.lock') }}
      - run: rustup default 1.95.0
      - run: sudo apt-get update && sudo apt-get install --yes parallel
      - run: cargo test --release --locked --no-default-features --tests
      - run: target/release/enfilade check --strict
      - run: target/release/enfilade test scenarios tests/acceptance --junit junit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: junit
          path: junit.xml
      - uses: actions/upload-artifact@v4
        with:
          name: enfilade
          path: target/release/enfilade

  # Both sides are played by the pull request's binary, so this measures the change to config/ and not a change to the rules.
  compare:
    if: github.event_name == 'pull_request'
    needs: headless
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
        with:
          path: after
          sparse-checkout: config
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: before
          sparse-checkout: config
      - uses: actions/download-artifact@v4
        with:
          name: enfilade
      - run: chmod +x enfilade && ./enfilade compare before/config after/config --full-copies --seeds 40 --max-win-shift "$BOUND" --shard "$SHARD"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  verdict:
    needs: compare
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: enfilade
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - run: chmod +x enfilade && ./enfilade compare --merge --markdown --max-win-shift "$BOUND" | tee -a "$GITHUB_STEP_SUMMARY"
