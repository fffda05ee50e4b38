# What the scripts share. It is sourced, not run.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each script installs only the lists that it needs.
library_packages=(g++ cmake ninja-build libhwy-dev libtbb-dev tao-pegtl-dev)
picture_packages=(pkgconf libfmt-dev libpng-dev libpango1.0-dev fonts-dejavu-core)
command_packages=("${library_packages[@]}" "${picture_packages[@]}" libcli11-dev libsdl2-dev libimgui-dev)
deb_packages=("${command_packages[@]}" dpkg-dev file)
bench_packages=("${library_packages[@]}" "${picture_packages[@]}" libchipmunk-dev)
# The tests make films, draw Chinese text, drive the window on a virtual screen, and check the schema.
test_packages=("${command_packages[@]}" libgtest-dev librapidcheck-dev
  ffmpeg poppler-utils fonts-wqy-microhei xvfb xdotool libgl1-mesa-dri python3-jsonschema python3-json5)

# Installs those of the named Debian packages that are missing.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so bring your own of: $*" >&2
    return
  fi

  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # One broken source should not stop us: if it matters, the install will say so.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes a folder an environment with the named packages. It fails if there is nothing to fetch them.
install_from_conda_forge() {
  local installer
  installer=$(command -v micromamba || command -v mamba || command -v conda) || return
  echo "Installing ${*:2} in $1" >&2
  "$installer" create --quiet --yes --prefix "$1" --override-channels --channel conda-forge \
    "${@:2}" >/dev/null
}

# Films need it, from wherever it came.
install_ffmpeg() {
  command -v ffmpeg >/dev/null || install_missing ffmpeg
}

# Configures and builds a preset of CMakePresets.json.
build_preset() {
  (cd "$root" && cmake --preset "$1" >/dev/null && cmake --build --preset "$1" >&2)
}

# Brings build/carom up to date, by whichever preset built it.
build_command() {
  if grep -qs '^CAROM_BUILD_COMMAND:BOOL=TRUE' "$root/build/CMakeCache.txt"; then
    cmake --build "$root/build" --target carom_command >&2
  else
    "$root/scripts/build"
  fi
}

# Prints a code block of a page: the one that holds the given text.
code_block() {
  awk -v wanted="$2" '
    /^```/ { if (index(block, wanted)) { printf "%s", block; found = 1; exit }; block = ""; inside = !inside; next }
    inside { block = block $0 "\n" }
    END { if (!found) { print FILENAME " has no block with: " wanted > "/dev/stderr"; exit 1 } }
  ' "$root/$1"
}

# Makes a bare repository of the files as they are now, committed or not.
snapshot_as_repository() {
  git init --quiet --bare --initial-branch=main "$1"
  local git=(git --git-dir="$1" --work-tree="$root")
  "${git[@]}" add --all
  "${git[@]}" -c user.name=Carom -c user.email= -c commit.gpgSign=false commit --quiet -m Snapshot
}

# Runs the tests of a preset, with any further flags for ctest.
test_preset() {
  (cd "$root" && ctest --preset "$1" --parallel "$(nproc)" "${@:2}")
}
