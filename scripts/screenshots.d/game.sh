# shellcheck shell=bash disable=SC2154 # desktop.sh sets $window and $scratch.
# The game's pictures. Each is taken in a 960x540 window, and the animation in a 640x360 one.

saves=$XDG_DATA_HOME/bubbleworks
mkdir -p "$saves"
resize() { xdotool windowsize "$window" "$1" "$2" sleep 1; }
set_speed() { printf 'format = 1\nlanguage = "english"\nspeed = %s\n' "$1" >"$saves/settings.toml"; }

# The bot plays at half speed, and the film is sped up, so that slow drawing still looks smooth.
set_speed 50
point 1270 790 # Outside the window, where it neither aims nor takes the focus of a menu.
launch bubble-game levels/2-reef/24-octopus-garden.toml --seed 2
resize 640 360
xdotool key F7
ffmpeg -v error -nostdin -f x11grab -draw_mouse 0 -framerate 30 -video_size 640x360 -t 11 -i "$DISPLAY" \
  -c:v ffv1 "$scratch/play.mkv"
quit
ffmpeg -v error -nostdin -y -i "$scratch/play.mkv" -filter_complex \
  'setpts=PTS/1.5,fps=20,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle' \
  docs/images/play.gif

# A level, and the same under the overlay.
set_speed 100
launch bubble-game levels/1-shallows/10-clownfish.toml --seed 1
resize 960 540
point 700 400
shot game
press F3
shot test-tools
quit

# The map, with the first levels won.
{
  echo 'format = 1'
  stars=(3 3 2 3 1 3 2 3 2)
  levels=(levels/1-shallows/0*.toml)
  for index in "${!stars[@]}"; do
    printf '[levels."1-shallows/%s"]\nstars = %s\nscore = 1000\n' "$(basename "${levels[index]}" .toml)" "${stars[index]}"
  done
} >"$saves/progress.toml"
point 1270 790
launch bubble-game --seed 1
resize 960 540
press Down Return
sleep 1
shot map

# Versus, a few shots in.
press Escape Down Down Down Return Return
sleep 1
for x in 250 330 210; do click "$x" 250 && sleep 1.5; done
shot versus
quit
