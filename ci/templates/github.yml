# A GitHub Actions workflow that fails a merge when the lighting is wrong. Copy it to .github/workflows/lighting.yml,
# and make "lighting" a required check.
name: lighting

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  LUXPROBE: luxprobe # Where your repository keeps luxprobe, as a submodule.
  LUXPROBE_FLAGS: "" # Such as: --shader shaders/lighting.glsl --golden tests/goldens --baseline tests/known.csv
  CCACHE_DIR: /tmp/ccache

jobs:
  lighting:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install git
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: luxprobe-${{ github.sha }}
          restore-keys: luxprobe-
      - name: Build luxprobe and run the probes
        shell: bash
        run: |
          read -r -a flags <<<"$LUXPROBE_FLAGS"
          "$LUXPROBE/ci/probe" lighting-report "${flags[@]}"
      - name: Publish the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: lighting-report
          path: lighting-report
          retention-days: 14
