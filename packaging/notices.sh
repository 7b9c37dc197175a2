#!/usr/bin/env bash
# Prints the licences of all that is built into Wildgrid for these Rust targets.
#
#   notices.sh TARGET...
set -euo pipefail
cd "$(dirname "$0")/.."
targets=()
for target in "$@"; do targets+=(--target "$target"); done

echo "Wildgrid contains Rust's standard library (MIT OR Apache-2.0), and these data, crates and fonts,"
echo "under their own licences."
echo "Where a crate ships no text of its licence, that of another crate under the same one stands for it."
printf '\n======== The hare and lynx counts (Apache-2.0)\n\n'
cat crates/analysis/assets/README.md crates/analysis/assets/LICENSE-APACHE
printf '\n======== xz-decompress (MIT) unpacks the web page. Its notice is in the page itself.\n'

cargo fetch --locked --quiet "${targets[@]}"
cargo tree --locked --package wildgrid --edges normal,no-proc-macro "${targets[@]}" --prefix none --format '{p} {l}' |
    tr -d '\r' | sed -e '/^wildgrid/d' -e '/^$/d' -e 's/ (\*)$//' | sort -u | while read -r crate release terms; do
    printf '\n======== %s %s (%s), source: https://crates.io/crates/%s\n' "$crate" "$release" "$terms" "$crate"
    find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${release#v}" -maxdepth 2 -type f \
        \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -path '*/fonts/*.txt' \) \
        -exec sh -c 'for file; do echo; cat "$file"; done' sh {} +
done
