# shellcheck shell=bash
# Sourced by the scripts that drive the real programs. It puts the release programs on the PATH (or
# those in $PROGRAMS), and gives them a display and a user's folder of their own in $scratch.
# $server_options go to Xvfb.

[[ ${PROGRAMS:-} ]] || cargo build --release --locked
PATH=$(realpath "${PROGRAMS:-target/release}"):$PATH
scratch=$(mktemp -d)
export XDG_DATA_HOME=$scratch/data

mkfifo "$scratch/display"
# shellcheck disable=SC2154 # The caller may set it.
Xvfb -displayfd 3 -screen 0 1280x880x24 -noreset "${server_options[@]}" 3>"$scratch/display" 2>/dev/null &
servers=($!)
trap 'kill ${servers[*]} ${program:-} 2>/dev/null; rm -rf "$scratch"' EXIT
read -r number <"$scratch/display"
export DISPLAY=:$number
unset WAYLAND_DISPLAY

# Starts a program and gives its window the focus. Its output goes to $scratch/output.
launch() {
  "$@" >"$scratch/output" 2>/dev/null &
  program=$!
  window=$(timeout 30 xdotool search --sync --onlyvisible --name Bubbleworks)
  sleep 1.5
  xdotool windowmove "$window" 0 0 windowfocus "$window" sleep 0.5
}

quit() {
  kill "$program"
  wait "$program" 2>/dev/null || true
  program=
}
