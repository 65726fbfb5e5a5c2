#!/usr/bin/env bash
# One task of the array that slurm.sh submits: FOLDER N PROGRAM ARGUMENT...
set -euo pipefail

folder=$1 shards=$2
shift 2
exec "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --output "$folder/$SLURM_ARRAY_TASK_ID-of-$shards.json"
