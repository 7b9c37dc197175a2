#!/bin/bash
#SBATCH --job-name=wildgrid-merge
#SBATCH --requeue
#SBATCH --open-mode=append
# Joins the shards once their array has ended.
set -euo pipefail

wildgrid=$1 shards=$2 folder=$3
shift 3
exec "$wildgrid" merge "$folder"/parts/*-of-"$shards".csv --out "$folder/runs.csv" "$@"
