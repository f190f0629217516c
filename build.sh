#!/usr/bin/env bash
# Builds, tests and benchmarks miniwits, installing the tools that it needs into a cache.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'TEXT'
usage: ./build.sh [COMMAND]

  (none)          build pkg/ and dist/
  demo [PORT]     build, then serve the demo (port 8080, or the next free one)
  test            build, then run every check and test
  bench [NAME]    build, then run the benchmarks, or those whose names contain NAME
  release         build, then put the npm package and the two zip files in dist/release/
  format          format all sources

Tools are installed into $MINIWITS_CACHE, which defaults to ~/.cache/miniwits.
$MINIWITS_TIME_LIMIT sets the seconds allowed for each download.
TEXT
}

build() {
  cargo run --quiet --locked --example codegen --features codegen -- js/generated
  node scripts/build-wasm.mjs
  node scripts/build-fallback.mjs
  node scripts/build-baker.mjs
  node scripts/build-js.mjs
}

lint() {
  cargo fmt --all --check
  cargo clippy --quiet --locked --workspace --all-targets --all-features -- -D warnings
  RUSTFLAGS='-C target-feature=+simd128' cargo clippy --quiet --locked --all-targets --features abi \
    --target wasm32-unknown-unknown --target-dir target/wasm-test -- -D warnings
  cargo fmt --check --manifest-path bake/Cargo.toml
  cargo fmt --check --manifest-path fuzz/Cargo.toml
  cargo clippy --quiet --locked --manifest-path bake/Cargo.toml --target-dir target/bake -- -D warnings
  npx prettier --log-level warn --check .
  npx eslint .
  # The tests also install TypeScript 4.9, so "npx tsc" may be either.
  node node_modules/typescript/bin/tsc -p www
  node node_modules/typescript/bin/tsc -p js/cli
}

run_tests() {
  cargo test --quiet --locked --features serde
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER=wasm-bindgen-test-runner RUSTFLAGS='-C target-feature=+simd128' \
    cargo test --locked --test wasm --target wasm32-unknown-unknown --target-dir target/wasm-test
  node --test --test-concurrency="$(node -p "os.availableParallelism()")" --test-reporter=spec tests/*/*.test.mjs
}

command=${1:-build}
case $command in
  build | demo | test | bench | release | format) ;;
  help | -h | --help) usage && exit 0 ;;
  *) usage >&2 && exit 2 ;;
esac

source scripts/toolchain.sh
set_up_tools

case $command in
  build) build ;;
  demo) build; exec node scripts/serve.mjs dist/www "${2:-8080}" ;;
  test) set_up_chromium; build; lint; run_tests ;;
  bench) build; node bench/run.mjs "${@:2}" ;;
  release) build; node scripts/release.mjs ;;
  format) for crate in . macros bake fuzz; do cargo fmt --manifest-path $crate/Cargo.toml; done; npx prettier --log-level warn --write . ;;
esac
