#!/usr/bin/env bash
# Submits a solve, a count or a sweep as a Slurm array of N shards, and then a job that merges them into
# FOLDER/result.json. Run it again after a failure: the finished shards in FOLDER are kept.
#
#   slurm.sh FOLDER N count queens -D n=20 --classes
#
# Every node must see FOLDER, the model and the program, which BEZZEL names. CPUS is the number of
# cores for each shard. sbatch reads SBATCH_PARTITION, SBATCH_TIMELIMIT and the like by itself.
set -euo pipefail

if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 FOLDER N solve|count|sweep MODEL [FLAG...]" >&2
  exit 2
fi
folder=$1 shards=$2 bezzel=${BEZZEL:-bezzel}
shift 2

"$bezzel" "$@" --threads 1 --shard "1/$shards" --dry-run </dev/null

mkdir -p -- "$folder"
# If this run fails, the result of the one before must not pass for its own.
if [[ -e $folder/result.json ]]; then mv -f -- "$folder/result.json" "$folder/previous.json"; fi
array=$(
  sbatch --parsable --job-name bezzel --array "1-$shards" --cpus-per-task "${CPUS:-1}" \
    --output "$folder/%a-of-$shards.log" "$(dirname "$0")/shard.sbatch" \
    "$folder" "$shards" "$bezzel" "$@"
)
array=${array%%;*} # with several clusters, the cluster's name follows the id

# The merge runs however the shards end, so that its log names those that are missing.
merge=$(
  sbatch --parsable --job-name bezzel-merge --dependency "afterany:$array" \
    --output "$folder/merge.log" "$(dirname "$0")/merge.sbatch" "$folder" "$shards" "$bezzel"
)
echo "shards: job $array; merge: job ${merge%%;*}, into $folder/result.json"
