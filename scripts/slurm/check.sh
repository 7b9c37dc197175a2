#!/bin/bash
# Runs submit.sh on a private one-node Slurm, requeues a shard while it is writing, and checks that the
# merged table, summary and chart equal those of a local sweep.
#
#   check.sh PATH/TO/wildgrid
#
# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge, iproute2 and util-linux. It has a
# network and a process table of its own: it can reach nothing outside, and all that it starts ends with it.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    if [[ $# -ne 1 || ! -x $1 ]]; then
        echo "Usage: check.sh PATH/TO/wildgrid" >&2
        exit 2
    fi
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    timeout --signal KILL 300 unshare --net --uts --pid --fork --kill-child --mount-proc \
        "$BASH" "$(realpath "$0")" --inside "$(realpath "$1")" "$work"
    exit
fi

export WILDGRID=$2 PATH=$PATH:/usr/sbin:/sbin
here=$(dirname "$0") work=$3
cd "$work"
trap '[[ $? -eq 0 ]] || tail -n 20 ./*.log results/logs/*.log >&2' EXIT
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"

# Waits up to two minutes for a command to succeed.
await() {
    for _ in $(seq 2400); do
        "$@" && return
        sleep 0.05
    done
    echo "Waited in vain for: $*" >&2
    return 1
}

start_slurm() {
    hostname localhost
    ip link set lo up
    # The resolver gives no IPv4 address unless some interface other than the loopback has one.
    ip link add near type veth peer name far
    ip address add 127.1.0.1/24 dev near
    ip link set near up
    ip link set far up

    # With no configuration, Slurm's commands would ask DNS for a controller.
    export SLURM_CONF=$work/slurm.conf
    cat >"$SLURM_CONF" <<CONF
ClusterName=wildgrid
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
CONF
    mkdir state spool
    mungekey --create --keyfile munge.key
    munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
        --pid-file "$work/munged.pid" --seed-file "$work/munge.seed" 2>munged.log &
    await test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    await node_is_idle
}

node_is_idle() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
has_rows() { [[ -f $1 && $(wc -l <"$1") -gt 1 ]]; }

start_slurm
sweep=(ocean --set width=80 --set height=90 --vary starve=2..11 --repeats 60 --steps 500 --every 50 --seed 7)
refusal=$("$BASH" "$here/submit.sh" 1002 results "${sweep[@]}" 2>&1) && exit 1
[[ $refusal == *"at most 1001 shards"* ]]
jobs=$("$BASH" "$here/submit.sh" 3 results "${sweep[@]}" -- \
    --series results/series.csv --summary results/summary.csv --chart results/chart.svg)
await has_rows results/parts/0-of-3.csv
scontrol requeue "${jobs% *}_0"
await queue_is_empty
cat results/logs/*.log
grep --quiet already results/logs/shard-0.log

mkdir local
"$WILDGRID" sweep "${sweep[@]}" --out local/runs.csv --series local/series.csv \
    --summary local/summary.csv --chart local/chart.svg
for file in runs.csv runs.csv.sweep series.csv summary.csv chart.svg; do
    cmp "results/$file" "local/$file"
done
echo "The array's merged files equal the local ones."
