# A tag such as v0.1.0 publishes the executables and the npm tarball as a GitHub release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: scripts/try-package
      - run: scripts/build --all
      - name: Add the npm tarball
        run: |
          npm pack --pack-destination dist/release
          cd dist/release
          sha256sum cairn-iac-*.tgz >> SHA256SUMS
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: dist/release

  # The executables are cross-compiled, so each must deploy on its own platform before it is published.
  try:
    needs: build
    strategy:
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: linux-x64-musl, runner: ubuntu-24.04 }
          - { target: linux-arm64-musl, runner: ubuntu-24.04-arm }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    env:
      CAIRN: release/cairn-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: release
          path: release
      - run: chmod +x "$CAIRN"
      - if: ${{ startsWith(matrix.target, 'darwin') }}
        run: codesign --verify "$CAIRN"
      - if: ${{ !endsWith(matrix.target, 'musl') }}
        run: scripts/try-release "$CAIRN"
      - if: ${{ endsWith(matrix.target, 'musl') }}
        run: docker run --rm -v "$PWD:/src" -w /src alpine:3 sh -c "apk add libstdc++ && scripts/try-release $CAIRN"

  publish:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
