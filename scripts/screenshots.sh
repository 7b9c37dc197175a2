#!/usr/bin/env bash
# Takes everything in screenshots/ again. Needs Xvfb, xdotool, ImageMagick, jq and zip.
#
#   screenshots.sh [PROGRAM]    PROGRAM must be built with --features internals; by default one is built.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ $# -gt 0 ]] || cargo build --release --features internals
program=$(realpath "${1:-target/release/wildgrid}")
out=$PWD/screenshots
home=$(mktemp -d)
window=

Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>"$home/display" 2>/dev/null &
server=$!
trap 'kill $window $server; rm -rf "$home"' EXIT
until [[ -s $home/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$home/display")
export DISPLAY

# Waits until the window's report satisfies a jq filter.
await() {
    for _ in $(seq 1200); do
        jq -e "$1" "$home/probe.json" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "Waited in vain for $1" >&2
    exit 1
}

open() {
    if [[ -n $window ]]; then
        kill "$window"
        wait "$window" || true
    fi
    rm -rf "$home/probe.json" "$home/.local" "$home/.config"
    (cd "$home" && HOME=$home WILDGRID_PROBE=$home/probe.json exec "$program" "$@") &
    window=$!
    await '.frame > 0'
    xdotool mousemove 640 20
}

# Clicks a control by its name: in the middle, or so far along it.
click() {
    local control="[.controls[] | select(.name == \"$1\" and .enabled)] | sort_by(.is_text)[0].rect"
    await "$control"
    sleep 0.5
    # shellcheck disable=SC2046
    xdotool mousemove $(jq -r "$control | \"\(.[0] + (.[2] - .[0]) * ${2:-0.5} | floor) \((.[1] + .[3]) / 2 | floor)\"" "$home/probe.json") click 1
    sleep 0.5
}

shoot() {
    xdotool mousemove 740 20
    sleep "${2:-1}"
    import -window root "$out/$1.png"
}

"$program" run meadow --seed 3 --steps 2300 --save "$home/meadow.wildgrid"
open meadow.wildgrid
xdotool key n
click Start
await '.run.step > 2480'
shoot meadow 0.2
click Help
click Light
xdotool key Escape
click "Larger radius"
shoot light

"$program" run foodweb --seed 7 --steps 600 --save "$home/web.wildgrid"
open web.wildgrid
shoot foodweb
click Explore
shoot explore 12

"$program" run foodweb --preset epidemic --seed 7 --steps 45 --save "$home/epidemic.wildgrid"
open epidemic.wildgrid
click Rules
shoot rules

"$program" run foodweb --preset pocket-mice --seed 7 --steps 250 --save "$home/mice.wildgrid"
open mice.wildgrid
click Genes
shoot genes

open web.wildgrid
click Field
click "Throw 10"
click "Throw 10"
shoot field

open "$PWD/crates/analysis/assets/hare-and-lynx.csv"
click "Use these"
click Fit
shoot counts 2

"$program" run ocean --seed 7 --steps 700 --save "$home/ocean.wildgrid"
open ocean.wildgrid
shoot ocean
click Timeline 0.45
await '.busy == false'
click "Cull sharks"
click History
click Start
await '.run.step > 600'
click Stop
shoot futures

open --scene cup --seed 51
click "Begin the cup"
click "Skip the warm-up"
click "Kick off"
await '.run.step >= 9'
shoot cup 0.6

open --paused
click Lab
click "Fish and sharks"
click Run
shoot lab 8

lesson=$PWD/lessons/cascade.toml
# A student's count of a species at a step, by `wildgrid run` with the rest of the arguments.
count() { "$program" run foodweb --scenario "$lesson" --student "$1" --steps "$3" "${@:4}" | grep -oP "$2 \K\d+"; }
cull=(--at "300 cull wolves 100")

open "$lesson"
click "Your name"
xdotool type "Student 1"
xdotool key Return
click Next
click Start
await '.run.step == 300'
click Next
click Next
click "Remove every wolf"
click Start
await '.run.step == 600'
click "Answer sheep600"
xdotool type "$(count "Student 1" sheep 600 "${cull[@]}")"
xdotool key Return
click "There is less"
shoot lesson

open "$lesson" --student "Student 1"
click Next
click Start
await '.run.step == 300'
xdotool search --name Wildgrid windowsize 360 640 windowmove 0 0
shoot phone 2
mogrify -crop 360x640+0+0 +repage "$out/phone.png"

# A made-up class, of whom some miscount and one hands in twice.
mkdir "$home/class"
guesses=("More" "The same" "Less")
reasons=("More sheep live, and they eat it." "Nothing hunts the sheep now, so there are more to graze."
    "The wolves kept the sheep down, and the sheep keep the grass down." "The grass needs the wolves."
    "There are too many sheep." "Fewer sheep are caught, so more lambs are born and the grass is eaten sooner.")
for number in $(seq 30); do
    student=$(printf 'Student %02d' "$number")
    "$program" console --scenario "$lesson" --student "$student" >/dev/null <<END
answer guess No, both will last
step 300
answer sheep300 $(($(count "$student" sheep 300) + (number % 7 == 0 ? 100 : 0)))
answer grass300 $(count "$student" grass 300)
answer grass_guess ${guesses[number % 3]}
cull wolves 100
step 300
answer sheep600 $(count "$student" sheep 600 "${cull[@]}")
answer grass There is less
answer why ${reasons[number % 6]}
answer limit They run short of food
add wolves 40
step 400
answer back It has recovered
save $home/class/$number.wildgrid
END
done
cp "$home/class/4.wildgrid" "$home/class/4-again.wildgrid"
(cd "$home" && zip -qr class.zip class)
open class.zip
shoot class 8
click "By question"
click "Mark why"
xdotool type --delay 150 $'cSay why there are more sheep.\r122'
shoot marking
