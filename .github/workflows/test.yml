name: Test

on:
  push:
    branches: [main]
  pull_request:
  # A new Lean comes every month.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run
      - run: scripts/test -m "slow and not soundness"

  any-lean:
    strategy:
      fail-fast: false
      matrix:
        lean: [v4.20.0, v4.24.0, v4.27.0, v4.30.0, v4.33.1, v4.35.0, stable, beta]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      TOOLCHAIN: leanprover/lean4:${{ matrix.lean }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install elan and this Lean alone
        run: |
          curl https://elan.lean-lang.org/elan-init.sh -sSf | sh -s -- -y --no-modify-path --default-toolchain none
          ~/.elan/bin/elan toolchain install "$TOOLCHAIN"
      - run: pip install --editable '.[dev]'
      - name: Test
        run: pytest --numprocesses 2 --dist loadgroup --lean "$(~/.elan/bin/elan run "$TOOLCHAIN" lean --print-prefix)/bin/lean"

  # The tests of the editors and of the command line assume Linux, so the commands are tried directly here.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # These two leave elan off PATH on purpose: dmi-lean has to find it.
      - name: Install elan on macOS
        if: runner.os == 'macOS'
        run: curl https://elan.lean-lang.org/elan-init.sh -sSf | sh -s -- -y --no-modify-path --default-toolchain none
      - name: Install elan on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          curl.exe -O --location https://elan.lean-lang.org/elan-init.ps1
          ./elan-init.ps1 -NoPrompt 1 -NoModifyPath 1 -DefaultToolchain none
      - name: Install Lean through elan, and score
        run: scripts/start
      - name: Compare with the judge's file, and export
        run: |
          export PATH="$PWD/.venv/bin:$PWD/.venv/Scripts:$PATH"
          dmi-lean score harness/tactics/chain.lean --as-judge | grep "agrees with us, goal by goal"
          dmi-lean export "$RUNNER_TEMP/workspaces" --count 2
      - name: Test
        run: scripts/test tests/platforms tests/lean tests/rules tests/goals tests/service
        env:
          PYTHONUTF8: "1"
