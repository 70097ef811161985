# A GitHub Actions workflow that fails a merge when the lighting is wrong. Copy it to .github/workflows/lighting.yml,
# and make "lighting" a required check.
#
# Set up the gate once, on your own machine, and commit both results:
#   luxprobe identify tests/lighting.toml --shader shaders/lighting.glsl
#   luxprobe run out --shader shaders/lighting.glsl --budgets tests/lighting.toml
#   luxprobe approve tests/goldens out --accept-failures
# After a change that you meant, download the job's report and approve that folder in the same way.
name: lighting

on:
  pull_request:
  merge_group: # A merge queue waits for ever on a required check that does not run for it.
  push:
    branches: [main]

permissions:
  contents: read

env:
  LUXPROBE: luxprobe # Where your repository keeps luxprobe, as a submodule.
  LUXPROBE_FLAGS: --shader shaders/lighting.glsl --budgets tests/lighting.toml --golden tests/goldens
  CCACHE_DIR: /tmp/ccache

jobs:
  lighting:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install git
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
        with:
          submodules: true
      - uses: actions/cache/restore@v5
        with:
          path: ${{ env.CCACHE_DIR }}
          key: luxprobe-${{ github.sha }}
          restore-keys: luxprobe-
      - name: Build luxprobe and run the probes
        shell: bash
        run: |
          read -r -a flags <<<"$LUXPROBE_FLAGS"
          "$LUXPROBE/ci/probe" lighting-report "${flags[@]}"
      - name: Keep the compiler's cache, after a red run too
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: ${{ env.CCACHE_DIR }}
          key: luxprobe-${{ github.sha }}
      - name: Publish the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: lighting-report
          path: lighting-report
          retention-days: 14
