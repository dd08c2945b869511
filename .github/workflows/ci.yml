name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Linux, on Runnel's engine
    runs-on: ubuntu-24.04
    container: swift:6.3-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The API is compared with the released commit's.
      # The checkout belongs to another user than the container's, so git would refuse to list its files.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  macos:
    name: macOS, on Apple's Combine
    runs-on: macos-26
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: swift test

  ios:
    name: iOS adapters and example
    runs-on: macos-26
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Build the adapters
        run: |
          for scheme in RunnelUIKit RunnelSwiftUI; do
            xcodebuild build -scheme "$scheme" -destination 'generic/platform=iOS'
          done
      - name: Build the example
        working-directory: Examples/iOS
        run: |
          brew install xcodegen
          xcodegen
          xcodebuild build -project RunnelShowcase.xcodeproj -scheme RunnelShowcase \
            -destination 'generic/platform=iOS Simulator' CODE_SIGNING_ALLOWED=NO
