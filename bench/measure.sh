# shellcheck shell=bash disable=SC2154
# Timing, checking verdicts, and the table.

# The median of each thing that has been timed.
declare -A micros

# logged COMMAND...: shows its output only if it fails, which ends the benchmark.
logged() {
  local status
  set +e # Testing the status with || would switch -e off inside the command.
  (
    set -e
    "$@"
  ) </dev/null >"$work/last.log" 2>&1
  status=$?
  set -e
  ((status == 0)) || die "$(tail -n 30 "$work/last.log")"$'\n'"Status $status from: $*"
}

# measure NAME COMMAND...: warms up, then times it. Cases share what has the same name.
# The functions named in $before and $after run untimed around every run.
measure() {
  local name=$1 run start warm_ups=1 times=()
  shift
  [[ ${micros[$name]:-} ]] && return
  echo "Timing $name..." >&2
  # The launcher makes its class-data archive during the third run of each kind of command.
  [[ $* =~ ^envmatrix|\./envmatrix ]] && warm_ups=3
  for ((run = 1 - warm_ups; run <= repeat; run++)); do
    while pgrep -f -- -Xshare:dump >/dev/null; do
      sleep 0.2
    done
    rm -rf "$out"
    mkdir "$out"
    "${before:-true}"
    start=${EPOCHREALTIME/./}
    logged "$@"
    ((run <= 0)) || times+=($((${EPOCHREALTIME/./} - start)))
    "${after:-true}"
  done
  micros[$name]=$(printf '%s\n' "${times[@]}" |
    jq -s 'sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2 | floor')
}

# verdicts RESULTS: a line for each cell, with CUDA, the binding's version, the status, and
# for a failure the start of its evidence.
verdicts() {
  jq -r '.cells[] | "\(.axes.cuda) \(.axes.jcuda // .axes.onnxruntime) \(.status) \(if .status == "loads" then "" else .evidence // "" end | sub(";.*"; ""))"' "$1"
}

envmatrix_agrees() {
  verdicts "$out/results.json" | diff "$expected" - >&2 ||
    die "envmatrix's verdicts differ from those of its first run."
}

all_ran() {
  envmatrix_agrees
  jq -e 'any(.cells[]; .cached) | not' "$out/results.json" >/dev/null || die "A cell was reused."
}

all_reused() {
  envmatrix_agrees
  jq -e 'all(.cells[]; .cached)' "$out/results.json" >/dev/null || die "A cell was run again."
}

# A rival has to fail with the same line, or print $loaded, so that a container which never started
# is no agreement.
rival_agrees() {
  local cuda version status text log
  while read -r cuda version status text; do
    log=$out/$cuda-$version.log
    text=${text:-${loaded:-cuInit 34}}
    grep -qF -- "$text" "$log" || die "envmatrix says '$status', but $log lacks '$text'."
  done <"$expected"
}

print_heading() {
  echo '| Case | Cells | envmatrix | Against | Its time | Ratio | Target | Result |'
  echo '|---|---|--:|---|--:|---|---|---|'
}

# row CASE CELLS OURS AGAINST THEIRS faster|within TARGET, where OURS and THEIRS have been measured.
row() {
  awk -v name="$1" -v cells="$2" -v ours="${micros[$3]}" -v against="$4" -v theirs="${micros[$5]}" \
    -v kind="$6" -v target="$7" 'BEGIN {
      faster = kind == "faster"
      ratio = faster ? theirs / ours : ours / theirs
      met = faster ? ratio >= target : ratio <= target
      printf "| %s | %s | %.3f s | %s | %.3f s | %.2fx %s | %s %.3gx | %s |\n",
        name, cells, ours / 1e6, against, theirs / 1e6, ratio, faster ? "as fast" : "as long",
        faster ? "at least" : "at most", target, met ? "met" : "**missed**"
    }'
}
