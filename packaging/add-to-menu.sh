#!/bin/sh
# Put Perceptron Lab in this user's applications menu. Run it again after moving the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications

# A desktop entry doubles each backslash, and within Exec also escapes " ` $ \ and %.
icon=$(printf '%s' "$here/app.svg" | sed 's/\\/\\\\/g')
program=$(printf '%s' "$here/perceptron-lab" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')

mkdir -p "$menu"
cat > "$menu/perceptron-lab.desktop" <<END
[Desktop Entry]
Type=Application
Name=Perceptron Lab
Comment=Watch a perceptron learn, one update at a time
Exec="$program" %f
Icon=$icon
Categories=Education;Math;
StartupWMClass=perceptron-lab
END
echo "Perceptron Lab is in the menu. To take it out, delete $menu/perceptron-lab.desktop"
