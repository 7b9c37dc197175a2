#!/usr/bin/env bash
# Makes the Windows and macOS icons again from assets/icon.svg. They are kept in the repository so that
# archive.sh needs none of these Debian packages: librsvg2-bin imagemagick icnsutils binutils-mingw-w64-x86-64.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for side in 16 32 48 128 256 512; do
    rsvg-convert --width $side --height $side ../assets/icon.svg >"$work/$side.png"
done
png2icns macos/wildgrid.icns "$work"/{16,32,128,256,512}.png >/dev/null
convert "$work"/{16,32,48,256}.png "$work/icon.ico"
echo "1 ICON \"$work/icon.ico\"" | x86_64-w64-mingw32-windres --preprocessor=cat -O res -o windows/icon.res
