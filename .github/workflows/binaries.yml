# Builds the program for each system, and runs it once outside the checkout.
name: binaries

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo +stable install --locked --path . --root "$RUNNER_TEMP/sandtable"
      - name: Try it, and gather what goes with it
        run: |
          cp README.md LICENSE-MIT LICENSE-APACHE "$RUNNER_TEMP/sandtable"
          cd "$RUNNER_TEMP/sandtable"
          bin/sandtable test blue-and-gray
          bin/sandtable playtest mill-creek --games 10
          mkdir completions
          for shell in bash zsh fish powershell; do
            bin/sandtable completions "$shell" > "completions/sandtable.$shell"
          done
          # An artifact would lose the permission to run.
          tar -czf "sandtable-${{ matrix.name }}.tar.gz" bin completions README.md LICENSE-*
      - uses: actions/upload-artifact@v4
        with:
          name: sandtable-${{ matrix.name }}
          path: ${{ runner.temp }}/sandtable/sandtable-${{ matrix.name }}.tar.gz
