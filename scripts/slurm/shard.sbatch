#!/bin/bash
#SBATCH --job-name=wildgrid-shard
#SBATCH --requeue
#SBATCH --open-mode=append
# One task of the array that submit.sh makes. When it is requeued, it goes on from its last row.
set -euo pipefail

wildgrid=$1 shards=$2 folder=$3 series=$4 shard=$SLURM_ARRAY_TASK_ID
shift 4
if [[ $series == yes ]]; then
    set -- "$@" --series "$folder/parts/$shard-of-$shards-series.csv"
fi
exec "$wildgrid" sweep "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$shard/$shards" --out "$folder/parts/$shard-of-$shards.csv"
