#!/usr/bin/env bash
# Every command, flag and output of version 1.   Usage: command.sh PATH_OF_CAROM
set -Eeuo pipefail
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

program=$(realpath "$1")
every_key=$(realpath "$(dirname "$0")/every-key.json5")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

carom() { "$program" "$@"; }
status_of() { "$@" >/dev/null 2>errors && echo 0 || echo $?; }
near() { awk -v a="$1" -v b="$2" 'BEGIN { exit !(a != "" && (a - b) ^ 2 < 1e-10) }'; }
# The first value of a key in a summary.
value() { sed -nE "/\"$1\": */ { s/.*\"$1\": *\"?([^\",}]*).*/\1/p; q }" "$2"; }
# The last row's value in a named column.
last() { awk -F, -v name="$1" 'NR == 1 { while ($++at != name) if (at > NF) exit } NR > 1 { it = $at } END { print it }' "$2"; }
probe() { ffprobe -v error -show_entries "$1" -of csv=p=0 "$2"; }

# Help and the built-in scenes

[[ $(carom --version) =~ ^carom\ [0-9]+\.[0-9]+\.[0-9]+ ]]
[[ $(carom --help) == *run* && $(carom run -h) == *--seconds* ]]
carom list >names
for name in billiards blob brownian-motion cloth cradle double-pendulum figure-eight flag fountain \
  free-fall galton-board gas hammock hanging-cradle heap hourglass movers movers-with-drag orbits \
  oscillator pendulum-wave pi-billiards pool-break resonance spring wave; do
  grep -q "^$name " names
done
carom new starter >/dev/null
carom run starter --seconds 0.1 >/dev/null
carom new copy --from cradle >/dev/null
[[ $(carom run copy.json5 --json) == "$(carom run cradle --json)" ]]

# The summary. The ball lands after 1 s at 10 m/s, and leaves at half of that.

cat >drop.json5 <<'SCENE'
{ size: [4, 6], gravity: [0, 10], restitution: 0.5, bounds: "walls", trails: 1,
  bodies: [{ name: "ball", position: [1, 0.5], radius: 0.5, mass: 2 }] }
SCENE
carom run drop.json5 --seconds 1.5 --threads 1 --json >summary
near "$(value time summary)" 1.5
[[ $(value steps summary) == 90 && $(value name summary) == ball ]]
near "$(value start summary)" 110
near "$(value kinetic summary)" 0
near "$(value potential summary)" 35
near "$(value error summary)" 0
carom run "$every_key" --seconds 1 --json >summary
for key in impacts hash momentum pressure energy added lost friction drag damping breaks bodies \
  position velocity angle spin radius mass links length tension warnings; do
  grep -q "\"$key\":" summary
done

hash_of() { carom run "$@" --json >summary && value hash summary; }
[[ $(hash_of movers --seconds 0 --seed 2) == "$(hash_of movers --seconds 0 --set seed=2)" ]]
[[ $(hash_of movers --seconds 0 --seed 2) != "$(hash_of movers --seconds 0 --seed 3)" ]]

# Saved runs

carom run "$every_key" --seconds 0.2 --out saved.json >/dev/null
[[ $(hash_of saved.json --seconds 0.2) == "$(hash_of "$every_key" --seconds 0.4)" ]]

# Tables, and each form of override

carom run "$every_key" --seconds 1 --body ball --every 25 --out trace.csv --plot energy energy.csv \
  --plot speeds speeds.csv --plot motion motion.csv >/dev/null
[[ $(head -n 1 trace.csv) == time,body,x,y,vx,vy,angle,spin* && $(wc -l <trace.csv) == 4 ]]
near "$(last x trace.csv)" 60
near "$(last angle trace.csv)" 2.5
near "$(last vy motion.csv)" 100
[[ $(head -n 1 energy.csv) == time,kinetic,potential,total,added,lost_impacts,lost_friction,lost_drag,lost_damping,lost_breaks,error* ]]
[[ $(head -n 1 speeds.csv) == speed_from,speed_to,bodies,maxwell_boltzmann* ]]

carom run drop --seconds 1 --set bounds=open --set 'gravity=[0, 2]' --set 'bodies[1]={radius: 0.1}' \
  --set bodies.ball.position.x=2 --set 'bodies[*].velocity=[1, 0]' --set bodies.0.spin=1 \
  --set bodies.ball.name=null --body 0 --out trace.csv >/dev/null
[[ $(last body trace.csv) == 0 ]]
near "$(last x trace.csv)" 3
near "$(last y trace.csv)" 1.5
near "$(last spin trace.csv)" 1

# Pictures, plots and films

plots=()
for kind in energy speeds motion x y vx vy angle spin; do plots+=(--plot "$kind" "$kind.svg"); done
carom run drop --seconds 0.5 --width 64 --fps 10 --speed 0.5 --trails 0.2 --no-overlay title \
  --overlay time,impacts,names,velocity,speed,tension --out end.svg --out end.png --out film.gif \
  --out film.mp4 --plot y y.png "${plots[@]}" >/dev/null
grep -q '<circle' end.svg
grep -q '>ball<' end.svg
for file in *.svg; do grep -q '</svg>' "$file"; done
[[ $(probe stream=codec_name,width,height end.png) == png,64,96 ]]
[[ $(probe stream=codec_name y.png) == png && $(probe stream=codec_name film.gif) == gif ]]
[[ $(probe format=duration film.mp4) == 1.[01]* ]]

# Exit statuses. With no display, a window takes its flags and then fails.

echo '{ rate: -1 }' >bad.json5
[[ $(status_of carom run bad.json5) == 2 && $(<errors) == "bad.json5:1:9: rate: "* ]]
[[ $(status_of carom run drop --no-such-flag) == 2 ]]
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_RUNTIME_DIR=$work
[[ $(status_of carom view drop --paused --memory 64 --ui-scale 2 --set rate=30 --seed 2 --threads 1 \
  --overlay time --no-overlay title --trails 1 --speed 2) == 1 ]]
