name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    name: Desktop VS Code on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      # Without this, a download that fails would turn the suite to code-server.
      RIGSCOPE_EDITOR: desktop
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci --ignore-scripts
      - name: Run the extension-host suite
        if: runner.os != 'Linux'
        run: npx vitest run --project editor extension-host
      - name: Run the extension-host suite on a virtual display
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum npx vitest run --project editor extension-host
      - name: Run the command line on the sample
        if: ${{ !cancelled() }}
        shell: bash
        run: |
          node dist/cli.js check examples --max-warnings 0
          node dist/cli.js render examples/lantern-fox/lantern-fox.json -o "$RUNNER_TEMP/fox.png"

  oldest-node:
    name: The command line and the server on Node 20.0
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20.0.0
      - run: echo "RIGSCOPE_NODE=$(command -v node)" >> "$GITHUB_ENV"
      # The tests themselves need a later one.
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npx vitest run --project unit test/server
