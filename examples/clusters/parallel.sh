#!/usr/bin/env bash
# Runs a solve, a count or a sweep as N shards with GNU parallel, one on each core, and prints their merge.
# Run it again after a failure: the finished shards in FOLDER are kept.
#
#   parallel.sh FOLDER N count queens -D n=18 --classes
#
# BEZZEL names the program, and PARALLEL holds more options for GNU parallel.
set -euo pipefail

if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 FOLDER N solve|count|sweep MODEL [FLAG...]" >&2
  exit 2
fi
folder=$1 shards=$2 bezzel=${BEZZEL:-bezzel}
shift 2

"$bezzel" "$@" --threads 1 --shard "1/$shards" --dry-run </dev/null

mkdir -p -- "$folder"
log=$(mktemp)
trap 'rm -f -- "$log"' EXIT
# Shards that meet the same limit give the same message, so each line is shown once.
if ! { seq "$shards" | parallel --joblog "$log" --quote \
  "$bezzel" "$@" --threads 1 --shard "{}/$shards" --output "$folder/{}-of-$shards.json"; } 2>&1 |
  awk '!seen[$0]++ { print; fflush() }' >&2; then
  # The log's seventh column has each exit status. A refusal would only be repeated.
  if awk -F '\t' '$7 == 2 { refused = 1 } END { exit !refused }' "$log"; then exit 2; fi
  echo "some shards did not finish; the same command runs those again" >&2
  exit 3
fi
"$bezzel" merge "$folder"/*-of-"$shards".json
