# A tag such as v0.1.0 publishes the executables and the npm tarball as a GitHub release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Install what the tests use from the system
        run: sudo apt-get update && sudo apt-get install -y strace
      - run: .ci/run
        shell: bash -el {0}
      - run: scripts/try-package
      - run: scripts/build --all
      - name: Add the npm tarball
        run: |
          npm pack --pack-destination dist/release
          cd dist/release
          sha256sum cairn-iac-*.tgz >> SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  # The executables are cross-compiled, so each must deploy on its own platform before it is published.
  try:
    needs: build
    strategy:
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-22.04 }
          - { target: linux-arm64, runner: ubuntu-22.04-arm }
          - { target: linux-x64-musl, runner: ubuntu-22.04 }
          - { target: linux-arm64-musl, runner: ubuntu-22.04-arm }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    env:
      CAIRN: release/cairn-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: chmod +x "$CAIRN"
      - if: ${{ !endsWith(matrix.target, 'musl') }}
        run: scripts/try-release "$CAIRN"
      - if: ${{ endsWith(matrix.target, 'musl') }}
        run: docker run --rm -v "$PWD:/src" -w /src alpine:3 sh -c "apk add libstdc++ && scripts/try-release $CAIRN"

  publish:
    needs: try
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
