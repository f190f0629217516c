# Finds or installs the tools that build.sh needs. Everything installed goes into the cache, and every download has a
# time limit, because rustup waits for ever where it has no network.

RUST_VERSION=1.96.0
OLDEST_RUST_MINOR=88
CACHE=${MINIWITS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/miniwits}
# It goes on the PATH of programs that run in other folders.
case $CACHE in /*) ;; *) CACHE=$PWD/$CACHE ;; esac

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

# within SECONDS COMMAND...: Node stands in for timeout(1), which macOS lacks. MINIWITS_TIME_LIMIT replaces SECONDS.
within() {
  node -e '
    const [usual, command, ...rest] = process.argv.slice(1);
    const seconds = Math.ceil(process.env.MINIWITS_TIME_LIMIT) > 0 ? Math.ceil(process.env.MINIWITS_TIME_LIMIT) : usual;
    const options = { stdio: ["ignore", 2, 2], timeout: seconds * 1000, killSignal: "SIGKILL" };
    const { status, error } = require("node:child_process").spawnSync(command, rest, options);
    const late = `no result in ${seconds} s. On a slow network, set MINIWITS_TIME_LIMIT to more seconds.`;
    if (error) console.error(`build.sh: ${command}: ${error.code === "ETIMEDOUT" ? late : error.message}`);
    process.exit(status ?? 1);
  ' -- "$@"
}

rust_is_ready() {
  local minor
  # rustc may be the proxy of an old rustup, which ignores RUSTUP_AUTO_INSTALL and starts a download.
  has rustc && within 30 rustc --version 2>/dev/null || return 1
  minor=$(rustc --version 2>/dev/null | cut -d. -f2) && [ "${minor:-0}" -ge $OLDEST_RUST_MINOR ] &&
    [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ] &&
    cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1
}

# use_rust FOLDER: puts that toolchain first on the path, if it is whole.
use_rust() {
  [ -x "$1/bin/rustc" ] && PATH=$1/bin:$PATH rust_is_ready && export PATH=$1/bin:$PATH
}

set_up_rust() {
  export RUSTUP_AUTO_INSTALL=0
  local conda=$CACHE/rust-$RUST_VERSION rustup=$CACHE/rustup
  use_rust "$conda" || use_rust "$rustup"/toolchains/$RUST_VERSION-* || rust_is_ready && return
  if has micromamba; then
    echo "Installing Rust $RUST_VERSION into $conda"
    rm -rf "$conda"
    within 900 micromamba create --yes --quiet --prefix "$conda" --channel conda-forge \
      rust=$RUST_VERSION rust-std-wasm32-unknown-unknown=$RUST_VERSION && use_rust "$conda" && return
  fi
  if has rustup; then
    echo "Installing Rust $RUST_VERSION into $rustup"
    RUSTUP_HOME=$rustup within 300 rustup toolchain install $RUST_VERSION --no-self-update --profile minimal \
      --target wasm32-unknown-unknown --component clippy,rustfmt && use_rust "$rustup"/toolchains/$RUST_VERSION-* && return
  fi
  fail "no Rust toolchain for wasm32-unknown-unknown could be set up. Install rustup or micromamba, and check the network."
}

# conda-forge's Rust brings a C compiler, but not under the names that rustc and build scripts call.
set_up_linker() {
  has cc && return
  local tool found links=$CACHE/c-tools
  mkdir -p "$links"
  for tool in cc ar; do
    for found in "$CACHE/rust-$RUST_VERSION"/bin/*-gnu-$tool; do
      if [ -x "$found" ]; then ln -sf "$found" "$links/$tool"; fi
    done
  done
  export PATH=$PATH:$links
  has cc || fail "Rust needs a C compiler to link with. Install build-essential, or the Xcode command line tools."
}

set_up_wasm_bindgen() {
  local version folder
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  folder=$CACHE/wasm-bindgen-$version
  export PATH=$folder/bin:$PATH
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && has wasm-bindgen-test-runner && return
  echo "Building wasm-bindgen $version into $folder. This takes about three minutes, once."
  within 1800 cargo install --quiet --debug --force --root "$folder" --version "$version" wasm-bindgen-cli ||
    fail "wasm-bindgen could not be built. Check the network, and that a C compiler is installed."
}

set_up_tools() {
  has node && [ "$(node -p 'parseInt(process.versions.node)')" -ge 20 ] && has npm ||
    fail "Node 20 or later, with npm, must be installed."
  mkdir -p "$CACHE" || fail "the cache could not be made. Set MINIWITS_CACHE to a folder that can be written."
  set_up_rust
  set_up_linker
  set_up_wasm_bindgen
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    within 900 npm ci --ignore-scripts --no-audit --no-fund || fail "npm could not install the development packages."
    cp package-lock.json node_modules/.installed-lock.json
  fi
  within 900 cargo fetch --quiet --locked || fail "cargo could not fetch the crates."
  within 900 cargo fetch --quiet --locked --manifest-path bake/Cargo.toml || fail "cargo could not fetch the crates."
}

set_up_chromium() {
  node scripts/chromium.mjs >/dev/null 2>&1 && return
  echo "Installing Chromium for the browser tests"
  if [ "$(id -u)" = 0 ] && has apt-get; then
    within 300 apt-get update -qq && DEBIAN_FRONTEND=noninteractive within 900 apt-get install -qq -y chromium || true
  fi
  node scripts/chromium.mjs >/dev/null 2>&1 || within 300 npx playwright-core install chromium ||
    fail "the browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path."
}
