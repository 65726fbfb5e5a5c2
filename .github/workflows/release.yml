# For a tag such as v0.3.0: builds the wheels and the program's archives, and drafts a release that holds them.
name: release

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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            target: x86_64-unknown-linux-gnu
          - os: macos-latest
            target: aarch64-apple-darwin
          # CaDiCaL does not build with MSVC, so Windows takes the runner's MinGW.
          - os: windows-latest
            target: x86_64-pc-windows-gnu
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.symlinks true && git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the Rust toolchain whose host is the target
        run: |
          rustup set default-host ${{ matrix.target }}
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      # The linker takes the first folder that has the C++ library. With only its static form there,
      # the program and the wheel need none of MinGW's DLLs.
      - if: runner.os == 'Windows'
        run: |
          mkdir "$RUNNER_TEMP/static"
          cp "$(g++ -print-file-name=libstdc++.a)" "$RUNNER_TEMP/static"
          echo "RUSTFLAGS=-L $RUNNER_TEMP/static" >>"$GITHUB_ENV"
          echo 'CMAKE_GENERATOR=Ninja' >>"$GITHUB_ENV"
      - name: Build the program's archive
        run: scripts/dist
      - name: Write the notices for the wheel
        run: scripts/notices bezzel-python >python/LICENSE-THIRD-PARTY
      - name: Build the wheel, on Linux in a container with an old C library
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out wheels
          rust-toolchain: "1.95"
          target: ${{ matrix.target }}
          manylinux: 2_28
          before-script-linux: dnf install -y clang-devel cmake
          docker-options: -e CARGO_TARGET_DIR=/tmp/target
      - name: Try the wheel
        run: |
          python -m pip install pytest wheels/*.whl
          python -m pytest --import-mode importlib python/tests/test_questions.py -k 'not certificate'
          bezzel solve mixed --engine highs -D n=5
      - if: runner.os == 'Linux'
        run: python -m pip install maturin && maturin sdist --manifest-path python/Cargo.toml --out target/dist
      - if: runner.os == 'Linux'
        run: scripts/web pack
      - run: cp wheels/*.whl target/dist
      # The program's archive is worth having even if the wheel has failed.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist

  draft:
    # A system that has failed leaves only its own files out.
    if: ${{ !cancelled() && startsWith(github.ref, 'refs/tags/') }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
