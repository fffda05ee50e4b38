# How the npm package is built. It is sourced after common.sh, not run.
# shellcheck shell=bash disable=SC2154

emscripten_version=4.0.9

# Prints the folder of a suitable emcc, which it installs if need be.
find_emscripten() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/carom/emscripten-$emscripten_version
  if [[ ! -x $own/bin/emcc ]]; then
    micromamba create --quiet --yes --prefix "$own" --channel conda-forge \
      "emscripten=$emscripten_version" >&2
  fi
  echo "$own/bin"
}

build_web() {
  install_missing cmake ninja-build libhwy-dev
  local emscripten
  emscripten=$(find_emscripten)
  (
    cd "$root" || exit
    PATH=$PATH:$emscripten
    "$emscripten/emcmake" cmake --preset web >/dev/null 2>&1
    cmake --build --preset web >&2
  )
  (
    cd "$root/web" || exit
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --loglevel=error >&2
    npm run --silent build >&2
  )
}

test_web() {
  # The package's results are held against the command's.
  [[ -x $root/build/carom ]] || "$root/scripts/build"
  [[ -n ${CHROMIUM-} ]] || command -v chromium >/dev/null || install_missing chromium
  build_web
  (cd "$root/web" && npm run --silent lint && npm test && npm run test:browser)
}
