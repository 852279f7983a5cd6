#!/usr/bin/env bash
# Tests slurm-sweep.sh on a real one-node Slurm that listens on loopback only: it submits a sweep,
# cancels a task, submits again, and compares the files with those of a local run.
#
# Run it as root, after `apt-get install --no-install-recommends slurmctld slurmd slurm-client munge`.
# It builds the harness, unless $HARNESS names one.
set -euo pipefail

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Repeats a command until it succeeds.
await() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

start_slurm() {
    mkdir state spool
    cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$scratch/munge.sock
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MailProg=/bin/true
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(($(nproc) > 1 ? 2 : 1))
PartitionName=main Nodes=ALL Default=YES State=UP
END
    # Nothing in the caller's environment may send these jobs to a real cluster.
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
    export SLURM_CONF=$scratch/slurm.conf

    mungekey -c -k "$scratch/munge.key"
    munged -F -S "$scratch/munge.sock" --origin=127.0.0.1 --key-file="$scratch/munge.key" \
        --pid-file="$scratch/munged.pid" --seed-file="$scratch/munge.seed" &>munged.log &
    daemons=("$!")
    await test -S munge.sock
    for daemon in slurmctld slurmd; do
        "$daemon" -D &>"$daemon.log" &
        daemons=("$!" "${daemons[@]}")
    done
    await is_node_idle
}

clean_up() {
    local status=$? daemon
    if ((${#daemons[@]} == 3)) && ! is_queue_empty; then
        scancel --partition=main && sleep 3
    fi
    for daemon in "${daemons[@]}"; do
        { kill "$daemon" && wait "$daemon"; } || true
    done
    if ((status == 0)); then rm -rf "$scratch"; else echo "the logs are in $scratch" >&2; fi
}

is_node_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
is_queue_empty() { [[ -z $(squeue --noheader) ]]; }

without_timings() {
    case $1 in
        *.csv) awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i ~ /seconds/) timed[i] }
                                 { for (i in timed) $i = ""; print }' "$1" ;;
        *) sed -E 's/"[a-z_]*seconds[a-z_]*":[^,}]*//g' "$1" ;;
    esac
}

scripts=$(dirname "$(realpath "$0")")
host=$(hostname -s)
((EUID == 0)) || fail "Slurm's daemons need root"
for program in munged slurmctld slurmd sbatch; do
    command -v "$program" >/dev/null || fail "$program is not installed; see the top of this script"
done
[[ $(getent ahostsv4 "$host") == 127.* ]] || fail "$host must resolve to loopback; see /etc/hosts"
if [[ -z ${HARNESS-} ]]; then
    cargo build --release --manifest-path "$scripts/../harness/Cargo.toml"
    HARNESS=${CARGO_TARGET_DIR:-$scripts/../target}/release/harness
fi
HARNESS=$(realpath "$(command -v "$HARNESS")")
export HARNESS

scratch=$(mktemp -d)
daemons=()
trap clean_up EXIT
chmod 755 "$scratch"
cd "$scratch"
start_slurm

cat >experiment.toml <<END
algorithms = ["random-restart", "random-best:sideways=100"]
sizes = [8, 64]
trials = 3000
curves = true
END

echo "Submitting four shards, and cancelling shard 1 as it runs"
jobs=$("$scripts/slurm-sweep.sh" experiment.toml 4 cluster)
{ read -r array && read -r merge; } <<<"$jobs"
await test -e cluster/shard-1-of-4/state/progress.json
scancel "${array}_1"
await is_queue_empty
grep -q "interrupted" "cluster/slurm/shard-1-job-$array.log" || fail "shard 1 did not stop cleanly"
grep "shard 1/4 .* is unfinished" "cluster/slurm/merge-job-$merge.log" || fail "the merge did not name shard 1"

echo "Submitting again"
jobs=$("$scripts/slurm-sweep.sh" experiment.toml 4 cluster)
read -r array <<<"$jobs"
await is_queue_empty
logs=(cluster/slurm/shard-*-job-"$array".log)
[[ ${logs[*]} == "cluster/slurm/shard-1-job-$array.log" ]] || fail "these ran, not shard 1 alone: ${logs[*]}"

echo "Comparing with a local run"
"$HARNESS" sweep experiment.toml --out local &>local.log
for file in summary.csv trials.csv distributions.csv curves.csv summary.json experiment.toml; do
    [[ -s cluster/$file ]] || fail "the merge wrote no $file"
    cmp <(without_timings "cluster/$file") <(without_timings "local/$file") || fail "$file differs"
done
echo "PASSED"
