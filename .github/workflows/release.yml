name: Release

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
          # The oldest Debian with WebKitGTK 4.1, so that the package runs on the most systems.
          - { runner: ubuntu-24.04, container: "rust:1.95-bookworm", name: linux-x86_64, cli: tooldesk }
          - { runner: macos-26, name: macos-arm64, cli: tooldesk, bundle: dmg }
          - { runner: windows-2025, name: windows-x86_64, cli: tooldesk.exe, bundle: nsis }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: runner.os != 'Linux'
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - if: runner.os == 'Linux'
        run: scripts/package && scripts/check-install deb

      # In each system's own shell: under Git Bash, OpenSSL's build would find the wrong Perl.
      - if: runner.os != 'Linux'
        run: >-
          npm ci &&
          cargo build --locked --release --package tooldesk &&
          npx tauri build --config src-tauri/tauri.bundle.json --bundles ${{ matrix.bundle }}

      - name: Collect the installer and the command line
        shell: bash
        run: |
          shopt -s nullglob
          mkdir dist
          cp target/release/bundle/{deb/*.deb,dmg/*.dmg,nsis/*.exe} dist/
          tar -czf dist/tooldesk-${{ matrix.name }}.tar.gz LICENSE -C target/release ${{ matrix.cli }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum -- * > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
