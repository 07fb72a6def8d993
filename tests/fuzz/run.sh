#!/bin/sh
# Runs one fuzzer from its build folder: run.sh TARGET [OPTION...]
# What it learns stays in corpus/TARGET, and an input that fails is saved as TARGET-crash-....
set -eu
target=$1
shift
here=$(dirname "$0")
mkdir -p "corpus/$target"
if [ "$target" = rule ]; then
    awk '{ printf "%s", $0 > ("corpus/rule/seed-" NR) }' "$here/rules.txt"
else
    (cd "corpus/$target" && ../../seeds)
fi
exec "./fuzz_$target" -artifact_prefix="$target-" -max_len=1500 -timeout=25 -rss_limit_mb=2048 \
    -verbosity=0 -print_funcs=0 -print_final_stats=1 "$@" "corpus/$target"
