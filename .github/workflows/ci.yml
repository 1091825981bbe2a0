# purser's own CI. Each check is a make target, so it runs the same on any machine.
name: ci
on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
permissions:
  contents: read
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        target: [test, race, lint, lint-systems, test-install]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make ${{ matrix.target }}

  # The tests' answers are those of Debian 12's Puppet and Ruby. One of them needs a network namespace.
  external:
    runs-on: ubuntu-latest
    container:
      image: golang:1.26-bookworm
      options: --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v4
      - name: Install the other programs
        run: |
          apt-get update
          apt-get install -y --no-install-recommends npm pipx
          PIPX_BIN_DIR=/usr/local/bin pipx install check-jsonschema
          GOBIN=/usr/local/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          .ci/install /usr/local
          git config --global --add safe.directory "$PWD"
      - run: make test-external
      - run: make test-puppetdb

  dist:
    runs-on: ubuntu-latest
    steps:
      # The version comes from the tags.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
      - run: make image
      - run: docker run --rm --volume "$PWD/fixtures:/code" purser purser compile example

  other-systems:
    needs: dist
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: macos-latest, unpack: tar -xzf dist/*-darwin-arm64.tar.gz}
          - {runner: windows-latest, unpack: unzip -q dist/*-windows-amd64.zip}
          - {runner: ubuntu-24.04-arm, unpack: tar -xzf dist/*-linux-arm64.tar.gz}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: ${{ matrix.unpack }}
      - run: packaging/test-examples "$(echo "$PWD"/purser-*)/purser"
