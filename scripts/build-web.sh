#!/usr/bin/env bash
# Builds target/web/wildgrid.html: the whole program in one page. It needs xz, and Node.js 20 or later.
set -euo pipefail
cd "$(dirname "$0")/.."

for tool in npm xz; do
    command -v $tool >/dev/null || { echo "The page cannot be put together, because $tool is missing." >&2; exit 1; }
done
rustc=$(scripts/wasm-rustc.sh)
[[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] || npm --prefix web ci --no-audit --no-fund

# Without SIMD the ocean is over a hundred times slower.
export RUSTC=$rustc RUSTFLAGS="-C target-feature=+simd128"
target=wasm32-unknown-unknown
cargo build --locked --bin wildgrid --profile web --target $target --target-dir target/wasm

miniquad=$(cargo metadata --locked --format-version 1 --filter-platform $target |
    node -p 'JSON.parse(fs.readFileSync(0)).packages.find(({ name }) => name === "miniquad").manifest_path')
mkdir -p target/web
node web/build.js target/wasm/$target/web/wildgrid.wasm "$(dirname "$miniquad")/js/gl.js" target/web/wildgrid.html
