# shellcheck shell=bash disable=SC2154 # desktop.sh sets $window and $scratch.
# The campaign's difficulty: the chart from a playtest's page, as a picture that stands alone.

bubble playtest levels/[1-5]-* --games 4000 --seed 7 --html "$scratch/curve.html" >/dev/null
{
  echo '<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="235" viewBox="0 0 1000 235" font-family="sans-serif">'
  echo '<style>'
  grep -E '^(text|rect, circle|polyline|\.grid|\.interval) ' crates/bubble-cli/src/report.css
  # The page is dark, so these two need other colours on white.
  echo 'text { fill: #465069; } .grid { stroke: #dfe8f7; }'
  echo '</style>'
  echo '<rect width="1000" height="235" style="fill: white"/>'
  # The links lead to sections of the page, which the picture has not.
  grep -oP '<svg class="curve"[^>]*>\K.*?</svg>' "$scratch/curve.html" | sed -E 's#</?a( [^>]*)?>##g'
} >docs/images/difficulty.svg
