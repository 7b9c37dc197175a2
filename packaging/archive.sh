#!/usr/bin/env bash
# Builds the release archive for one platform into dist/, and prints its path.
#
#   archive.sh [TARGET]    A Rust target for Linux, Windows or macOS; by default this machine's.
#
# It builds the program and the web page, unless PROGRAM or PAGE names one that is built already.
# It keeps to bash 3.2, which is what macOS has.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:-$(rustc -vV | sed -n 's/^host: //p')}
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | tr -d '\r')
built=${CARGO_TARGET_DIR:-target}/$target/release
case $target in
    *-linux-*) system=linux ;;
    *-windows-*) system=windows ;;
    *-apple-darwin) system=macos ;;
    *) echo "There is no archive for $target; give a target for Linux, Windows or macOS." >&2; exit 2 ;;
esac
name=wildgrid-$version-$system-${target%%-*}
stage=dist/$name

build() {
    local flags=()
    case $target in
        *-windows-msvc)
            # With its own copy of the C runtime, it needs nothing installed.
            export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static"
            flags=(-C link-arg=packaging/windows/icon.res) ;;
        *-windows-gnu)
            mkdir -p "$built"
            "${WINDRES:-${target%%-*}-w64-mingw32-windres}" packaging/windows/icon.res "$built/icon.o"
            flags=(-C "link-arg=$built/icon.o") ;;
    esac
    cargo rustc --locked --package wildgrid --release --bin wildgrid --target "$target" -- ${flags[@]+"${flags[@]}"}
}

[[ -n ${PAGE:-} ]] || scripts/build-web.sh >&2
[[ -n ${PROGRAM:-} ]] || build
rm -rf "$stage" "$stage.tar.gz" "$stage.zip"
mkdir -p "$stage/scripts/slurm"
cp -R README.md CHANGELOG.md LICENSE docs lessons scenarios screenshots "$stage"
cp scripts/slurm/* "$stage/scripts/slurm"
cp "${PAGE:-target/web/wildgrid.html}" "$stage/wildgrid.html"
packaging/notices.sh "$target" wasm32-unknown-unknown >"$stage/THIRD-PARTY.txt"

case $system in
    linux)
        cp "${PROGRAM:-$built/wildgrid}" "$stage/wildgrid"
        cp packaging/linux/* "$stage"
        cp assets/icon.svg "$stage/wildgrid.svg"
        tar -C dist --owner=0 --group=0 -czf "$stage.tar.gz" "$name"
        archive=$stage.tar.gz ;;
    windows)
        cp "${PROGRAM:-$built/wildgrid.exe}" "$stage/wildgrid.exe"
        archive=$stage.zip ;;
    macos)
        contents=$stage/Wildgrid.app/Contents
        mkdir -p "$contents/MacOS" "$contents/Resources"
        cp "${PROGRAM:-$built/wildgrid}" "$contents/MacOS/wildgrid"
        # The application is moved about without its folder, and Save as page needs the page.
        cp packaging/macos/wildgrid.icns "$stage/wildgrid.html" "$stage/THIRD-PARTY.txt" "$contents/Resources"
        sed "s/@VERSION@/$version/" packaging/macos/Info.plist >"$contents/Info.plist"
        # An Arm Mac calls a bundle damaged unless it has at least this signature, which names nobody.
        [[ $(uname) != Darwin ]] || codesign --force --sign - "$stage/Wildgrid.app"
        archive=$stage.zip ;;
esac
if [[ $archive == *.zip ]]; then
    # Git's bash on Windows has no zip.
    (cd dist && if command -v zip >/dev/null; then zip -qr "$name.zip" "$name"; else 7z a "$name.zip" "$name" >&2; fi)
fi
echo "$archive"
