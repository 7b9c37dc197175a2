name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  dependencies:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check advisories licenses sources

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install stable --profile minimal --no-self-update --target wasm32-unknown-unknown && rustup default stable
      - run: scripts/build-web.sh
      - uses: actions/upload-artifact@v7
        with:
          name: release-page
          path: target/web/wildgrid.html
          if-no-files-found: error
      - name: Lay out the site
        run: |
          mkdir site
          cp target/web/wildgrid.html LICENSE site
          cp target/web/wildgrid.html site/index.html
          packaging/notices.sh wasm32-unknown-unknown >site/THIRD-PARTY.txt
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  archive:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux program runs only where the C library is at least as new as its builder's. This one has 2.28.
          - { os: ubuntu-24.04, container: "almalinux:8", target: x86_64-unknown-linux-gnu, native: true }
          - { os: ubuntu-24.04-arm, container: "almalinux:8", target: aarch64-unknown-linux-gnu, native: true }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, native: true }
          - { os: macos-latest, target: aarch64-apple-darwin, native: true }
          - { os: macos-latest, target: x86_64-apple-darwin, native: false }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      PAGE: target/web/wildgrid.html
    steps:
      - name: Give the container a linker and rustup
        if: matrix.container
        run: |
          dnf install --assumeyes findutils gcc git gzip tar
          curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: release-page
          path: target/web
      - run: rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET" && rustup default stable
      - run: packaging/archive.sh "$TARGET"
      - name: Saves made elsewhere replay to the same state here
        if: matrix.native
        run: for save in tests/saves/*.wildgrid; do "target/$TARGET/release/wildgrid" verify "$save"; done
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [dependencies, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - name: Attach the archives and the page
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

  site:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
