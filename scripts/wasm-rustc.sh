#!/usr/bin/env bash
# Prints the path of a Rust compiler that can build for the browser, and gets one if need be.
set -euo pipefail
target=wasm32-unknown-unknown
version=1.96.0
own=${XDG_CACHE_HOME:-$HOME/.cache}/wildgrid/rust-$version

has_target() { [[ -d $("$1" --print sysroot 2>/dev/null)/lib/rustlib/$target ]]; }

if has_target rustc; then
    command -v rustc
elif has_target "$own/bin/rustc"; then
    echo "$own/bin/rustc"
elif timeout 60 rustup target add $target >/dev/null 2>&1; then
    command -v rustc
elif micromamba create -q -y -p "$own" -c conda-forge rust=$version rust-std-$target=$version >&2; then
    echo "$own/bin/rustc"
else
    echo "Rust's $target target is missing. Run: rustup target add $target (or install micromamba)." >&2
    exit 1
fi
