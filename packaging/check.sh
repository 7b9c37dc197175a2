#!/usr/bin/env bash
# Installs the last commit in each way that a user can, and runs it outside the checkout. For Linux.
#
#   check.sh [packages] [git] [archive]    By default all three.
#
# Nothing is optimised, so that it takes minutes. The archive is packed round the program that came from git, and
# takes PAGE as archive.sh does; or ARCHIVE names one to try. WORK keeps what is built for another time.
# The window needs Debian's xvfb, xauth and xdotool.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
[[ $# -gt 0 ]] || set -- packages git archive
if [[ -z ${WORK:-} ]]; then
    WORK=$(mktemp -d)
    trap 'rm -rf "$WORK"' EXIT
fi
mkdir -p "$WORK"
rm -rf "$WORK/repository"
git clone --quiet --no-checkout . "$WORK/repository"
git -C "$WORK/repository" checkout --quiet -B tried "$(git rev-parse HEAD)"

# Every crate comes from one folder, which stands for the registry, so the installs share what they build.
install_as() {
    (cd "$WORK/repository" && cargo vendor --locked --quiet --versioned-dirs --no-delete "$WORK/registry" >/dev/null)
    (cd "$WORK" && cargo install --locked --force --quiet --root "$WORK/$1" --target-dir "$WORK/target" \
        --config 'source.crates-io.replace-with="folder"' --config "source.folder.directory='$WORK/registry'" \
        --config profile.release.opt-level=0 "${@:2}" wildgrid)
}

from_packages() {
    rm -rf "$WORK"/registry/wildgrid-* "$WORK"/target/release/.fingerprint/wildgrid-*
    (cd "$WORK/repository" && cargo package --workspace --locked --no-verify --quiet --target-dir target)
    mkdir -p "$WORK/registry"
    for package in "$WORK"/repository/target/package/*.crate; do
        tar -C "$WORK/registry" -xzf "$package"
        printf '{"files":{},"package":"%s"}' "$(sha256sum "$package" | cut -d ' ' -f 1)" \
            >"$WORK/registry/$(basename "$package" .crate)/.cargo-checksum.json"
    done
    install_as packages
    program=$WORK/packages/bin/wildgrid
}

from_git() {
    install_as git --git "file://$WORK/repository" --branch tried
    program=$WORK/git/bin/wildgrid
}

from_archive() {
    [[ -n ${ARCHIVE:-} || -x $WORK/git/bin/wildgrid ]] || from_git
    local archive=${ARCHIVE:-$(PROGRAM=$WORK/git/bin/wildgrid packaging/archive.sh)} file
    rm -rf "$WORK/archive" "$WORK/unpacked"
    mkdir "$WORK/archive" "$WORK/unpacked"
    tar -C "$WORK/unpacked" --strip-components 1 -xzf "$archive"
    for file in wildgrid.html scripts/slurm/submit.sh docs/installing.md LICENSE; do
        [[ -s $WORK/unpacked/$file ]] || { echo "The archive lacks $file." >&2 && false; }
    done
    grep --quiet hare-and-lynx "$WORK/unpacked/THIRD-PARTY.txt"
    HOME=$WORK/archive XDG_DATA_HOME='' "$WORK/unpacked/install.sh" >/dev/null
    rm -rf "$WORK/unpacked"
    program=$WORK/archive/.local/bin/wildgrid
    [[ -s $(dirname "$(realpath "$program")")/wildgrid.html ]]
}

# Its window opens, and closes by its key with no fault.
open_and_quit() {
    timeout 120 "$1" --paused &
    timeout 60 xdotool search --sync --onlyvisible --name Wildgrid mousemove 640 20 sleep 2 key ctrl+q
    wait $!
}

use() (
    rm -rf "$WORK/user"
    mkdir "$WORK/user"
    cp "$checkout"/tests/saves/*.wildgrid "$WORK/user"
    cd "$WORK/user"
    export HOME=$PWD XDG_DATA_HOME='' XDG_CONFIG_HOME=''
    "$program" --version
    for save in *.wildgrid; do "$program" verify "$save" >/dev/null; done
    for world in meadow ocean foodweb; do
        "$program" run $world --seed 7 --steps 5 --png $world.png --csv $world.csv
    done
    "$program" cup --seed 7 --auto >/dev/null
    # An exported function would not outlive xvfb-run's own shell.
    xvfb-run --auto-servernum --server-args '-screen 0 1280x800x24' \
        bash -ec "$(declare -f open_and_quit); open_and_quit \"\$0\"" "$program"
)

for way in "$@"; do
    echo "== From $way"
    "from_$way"
    use
done
echo "Wildgrid installs and runs from: $*."
