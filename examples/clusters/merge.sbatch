#!/usr/bin/env bash
# The job that slurm.sh submits after the array: FOLDER N PROGRAM
set -euo pipefail

folder=$1 shards=$2 bezzel=$3
exec "$bezzel" merge "$folder"/*-of-"$shards".json --output "$folder/result.json"
