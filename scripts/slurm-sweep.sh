#!/usr/bin/env bash
# Submits an experiment to Slurm as a job array of shards, and a merge that waits for them.
# Submitting it again runs only what is missing.
set -euo pipefail

usage() {
    cat <<'END'
usage: slurm-sweep.sh EXPERIMENT.toml SHARDS OUT [SBATCH_OPTION]...

  slurm-sweep.sh big.toml 100 /scratch/big --cpus-per-task=8 --time=2:00:00

Every node must see OUT and the harness, which is $HARNESS, or else `harness` on the PATH.
The ids of the array and of the merge go to standard output, and the logs to OUT/slurm/.
END
}

refuse() {
    echo "error: $*" >&2
    exit 2
}

# A finished shard keeps a copy of its experiment here, so that it is not queued for it again.
receipt() {
    local out=$1 index=$2 shards=$3
    ((shards == 1)) || out+=/shard-$index-of-$shards
    echo "$out/state/slurm-finished.toml"
}

run_shard() {
    local harness=$1 experiment=$2 shards=$3 out=$4 index=$SLURM_ARRAY_TASK_ID
    # If this shell died of Slurm's SIGTERM, the harness would be killed before it had saved.
    trap : TERM
    # A task can see more cores than it was given.
    "$harness" sweep "$experiment" --out "$out" --shard "$index/$shards" --threads "$SLURM_CPUS_ON_NODE"
    cp "$experiment" "$(receipt "$out" "$index" "$shards")"
}

run_merge() {
    local harness=$1 out=$2
    RAYON_NUM_THREADS=$SLURM_CPUS_ON_NODE exec "$harness" merge "$out" --out "$out"
}

submit() {
    local experiment=$1 shards=$2 out=$3 harness
    shift 3
    [[ $shards =~ ^[1-9][0-9]*$ ]] || refuse "SHARDS must be a number from 1, not \`$shards\`"
    command -v sbatch >/dev/null || refuse "there is no sbatch here; run this on a login node"
    harness=$(command -v "${HARNESS:-harness}") || refuse "there is no harness; set HARNESS to its path"
    harness=$(realpath "$harness")
    "$harness" sweep "$experiment" --shard "0/$shards" --dry-run >/dev/null

    mkdir -p "$out/slurm"
    out=$(realpath "$out")
    # The jobs read a copy, so that the file can be edited while they wait.
    local copy
    copy=$out/slurm/experiment-$(cksum <"$experiment" | tr ' ' -).toml
    cmp -s "$experiment" "$copy" || cp "$experiment" "$copy"

    local index missing=() after=() array
    for ((index = 0; index < shards; index++)); do
        cmp -s "$copy" "$(receipt "$out" "$index" "$shards")" || missing+=("$index")
    done
    echo "${#missing[@]} of $shards shards to run; logs are in $out/slurm" >&2

    local logs=${out//%/%%}/slurm sbatch=(sbatch --parsable --nodes=1 --ntasks=1)
    if ((${#missing[@]} > 0)); then
        array=$("${sbatch[@]}" --job-name=sweep --output="$logs/shard-%a-job-%A.log" "$@" \
            --array="$(IFS=, && echo "${missing[*]}")" "$0" --run-shard "$harness" "$copy" "$shards" "$out")
        echo "$array"
        # After any ending: a merge that names the unfinished shards beats one that waits for ever.
        after=(--dependency="afterany:${array%%;*}")
    fi
    "${sbatch[@]}" --job-name=merge --output="$logs/merge-job-%j.log" "$@" \
        ${after[@]+"${after[@]}"} "$0" --run-merge "$harness" "$out"
}

case ${1-} in
    --run-shard) run_shard "${@:2}" ;;
    --run-merge) run_merge "${@:2}" ;;
    -h | --help) usage ;;
    *) if (($# >= 3)); then submit "$@"; else usage >&2 && exit 2; fi ;;
esac
