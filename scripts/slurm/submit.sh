#!/bin/bash
# Submits a sweep to Slurm as a job array, with a merge that follows it.
#
#   submit.sh SHARDS FOLDER SWEEP... [-- MERGE...]
#   submit.sh 16 results ocean --vary starve=1..60 --repeats 500 --steps 5000 --seed 7 -- --chart survival.svg
#
# SWEEP is what `wildgrid sweep` takes, with a seed and without --out. The table is FOLDER/runs.csv, and
# the logs are in FOLDER/logs. Prints the job IDs of the array and of the merge. Submitting the same
# sweep again does only what is left. With --series in MERGE, each shard records its counts over time too.
#
# WILDGRID names the program if it is not on the PATH, and CPUS the cores for each shard (default 1).
# sbatch reads SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT by itself.
set -euo pipefail

if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "Usage: submit.sh SHARDS FOLDER SWEEP... [-- MERGE...]" >&2
    exit 2
fi
shards=$1 folder=$2 sweep=()
shift 2
while [[ $# -gt 0 && $1 != -- ]]; do
    sweep+=("$1")
    shift
done
shift || true

here=$(dirname "$(realpath "$0")")
if ! wildgrid=$(command -v "${WILDGRID:-wildgrid}"); then
    echo "Cannot find ${WILDGRID:-wildgrid}; set WILDGRID to the program's path." >&2
    exit 2
fi
wildgrid=$(realpath "$wildgrid")

# A slip should show now, and not after a wait in the queue.
most=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p') || true
if [[ -n $most && $shards -gt $most ]]; then
    echo "This cluster takes at most $most shards (its MaxArraySize), not $shards; give fewer, and more CPUS to each." >&2
    exit 2
fi
mkdir -p "$folder/logs" "$folder/parts"
"$wildgrid" sweep "${sweep[@]}" --shard 0/1 --out "$folder/runs.csv" "$@" --dry-run >&2

series=no
for word in "$@"; do
    if [[ $word == --series || $word == --series=* ]]; then series=yes; fi
done

array=$(sbatch --parsable --array "0-$((shards - 1))" --cpus-per-task "${CPUS:-1}" \
    --output "$folder/logs/shard-%a.log" "$here/shard.sbatch" "$wildgrid" "$shards" "$folder" "$series" "${sweep[@]}")
# After any end, not only success: the merge's log then names the shards that are unfinished.
merge=$(sbatch --parsable --dependency "afterany:${array%%;*}" \
    --output "$folder/logs/merge.log" "$here/merge.sbatch" "$wildgrid" "$shards" "$folder" "$@")
echo "${array%%;*} ${merge%%;*}"
