name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Lint, types, the conformance suite on the Linux toolkits, and the Windows driver under Wine.
  linux:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
      - run: npm run test:toolkits
      - run: npm run test:windows
      - run: npm run test:dotnet
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-linux
          path: test-results

  # The conformance suite on the WinForms and WPF forms, which Windows' own PowerShell starts.
  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Make the screen large enough for the form
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - run: npm ci
      - run: node dist/cli/main.js doctor --self-test
      - run: npm test
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-windows
          path: test-results
