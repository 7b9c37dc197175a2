#!/usr/bin/env bash
# Fuzzes the parsers, one after another. Needs cargo-fuzz and a C++ compiler; stable Rust will do.
#
#   fuzz.sh [SECONDS [TARGET...]]    600 seconds each, and all targets, by default.
#
# What fails is kept in fuzz/artifacts. Once it is mended, move it to tests/samples.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
targets=("${@:2}")
[[ ${#targets[@]} -gt 0 ]] || mapfile -t targets < <(cargo fuzz list)

# The fuzzer builds with the very versions that the program does.
cp -n Cargo.lock fuzz/Cargo.lock || true
# `resume` writes and syncs files, which is far quicker in memory.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
for target in "${targets[@]}"; do
    mkdir -p "fuzz/corpus/$target"
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" "fuzz/corpus/$target" "tests/samples/$target" -- \
        -max_total_time="$seconds" -timeout=20 -rss_limit_mb=1024 -max_len=16384 -print_final_stats=1
done
