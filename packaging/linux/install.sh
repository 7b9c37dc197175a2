#!/bin/sh
# Puts Wildgrid in this user's applications menu, and the program in ~/.local/bin.
set -eu
cd "$(dirname "$0")"
bin=$HOME/.local/bin
data=${XDG_DATA_HOME:-$HOME/.local/share}
own=$HOME/.local/lib/wildgrid
entry=$data/applications/wildgrid.desktop
icon=$data/icons/hicolor/scalable/apps/wildgrid.svg

# The program looks for the web page beside itself.
install -D -m 755 wildgrid "$own/wildgrid"
install -m 644 wildgrid.html LICENSE THIRD-PARTY.txt "$own"
mkdir -p "$bin"
ln -sf "$own/wildgrid" "$bin/wildgrid"
install -D -m 644 wildgrid.svg "$icon"
mkdir -p "$data/applications"
# A desktop's PATH may lack ~/.local/bin, so the entry names the program in full.
{ grep -v '^Exec=' wildgrid.desktop && printf 'Exec="%s" %%f\n' "$bin/wildgrid"; } >"$entry"
printf 'Wildgrid is installed. To remove it, delete:\n%s\n%s\n%s\n%s\n' "$own" "$bin/wildgrid" "$entry" "$icon"
