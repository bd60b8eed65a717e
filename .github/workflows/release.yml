# A tag such as v0.2.0 drafts a release with a package for each system, and publishes the browser game on GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  linux-windows-and-web:
    # The programs run wherever the C library is at least as new as here.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version-file: package.json
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package
      - run: scripts/package-extras aarch64-apple-darwin macos-extras
      - uses: actions/upload-artifact@v4
        with:
          name: package-linux-windows-and-web
          path: dist/bubbleworks*
      - uses: actions/upload-artifact@v4
        with:
          name: macos-extras
          path: macos-extras
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  macos:
    needs: linux-windows-and-web
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: macos-extras
          path: bubbleworks
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked
      - run: |
          cp target/release/bubble{,-game,-editor,-server} bubbleworks
          name=bubbleworks-$(bubbleworks/bubble --version | cut -d' ' -f2)-macos-arm64
          mv bubbleworks "$name"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: package-macos
          path: bubbleworks-*.tar.gz

  release:
    needs: macos
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" bubbleworks*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: linux-windows-and-web
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
