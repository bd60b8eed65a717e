# shellcheck shell=bash
# The editor's pictures, in a 1280x800 window. Each sleep lets the bots finish.
# Saving shows a path in the status bar for five seconds, so no picture follows it sooner.

# A campaign level, with a bank shot under the Aim tool.
launch bubble-editor levels/2-reef/24-octopus-garden.toml
press Prior Next a 1 # Stepping away and back scrolls the level's card into view.
point 880 582
sleep 10
shot editor
quit

# The rest follows docs/designing.md. First a pack, and a painted shooter.
launch bubble-editor
click 50 182 # New pack…
type_in "Tide Pools"
press Return
sleep 1
click 1170 118 # Name
type_in "Jellyfish"
press Return
click 1109 418 # Short rows
press l question
drag 404 145 804 145
drag 429 188 779 188
press m 5
drag 454 232 604 232
press 1
drag 479 275 429 362
press 4
drag 579 275 529 362
press b dollar
click 504 405
click 1128 177 # Goal
click 1109 270 # Rescue all
point 930 700
sleep 4
shot editor-paint

# Tuning it.
press ctrl+t
sleep 8
shot editor-tune
click 745 501 # Apply
press ctrl+s

# A match-3 level with holes, crates and jelly, under the Swap tool.
click 40 143 # Add level
click 70 296 # Match-3 with jelly
click 1170 118 # Name
type_in "Jelly Pool"
press Return period
click 350 182
click 350 690
press numbersign
drag 435 605 520 605
press j
drag 435 350 435 520
press a
point 605 290
sleep 6
shot editor-match3
press ctrl+s # Leaves nothing to recover.
quit
