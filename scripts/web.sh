# How the npm package is built and tested. It is sourced after common.sh, not run.
# shellcheck shell=bash disable=SC2154

# Debian 12's Emscripten is older than 4, and its Highway has no SIMD on doubles.
toolchain_packages=(emscripten=4.0.9 libhwy=1.3)
own_toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/carom/emscripten-4.0.9

# Prints the folder of a suitable emcc, which it installs if need be.
find_emscripten() {
  local version
  version=$(emcc -dumpversion 2>/dev/null) || version=0
  if ((${version%%.*} >= 4)); then
    install_missing libhwy-dev
    dirname "$(command -v emcc)"
    return
  fi

  if [[ ! -x $own_toolchain/bin/emcc ]] &&
    ! install_from_conda_forge "$own_toolchain" "${toolchain_packages[@]}"; then
    echo "The package needs Emscripten 4 or later. Put its emcc on PATH, or install" \
      "micromamba, through which this script will fetch it." >&2
    return 1
  fi
  echo "$own_toolchain/bin"
}

build_web() {
  if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
    echo "The package needs Node.js 20 or later, with npm." >&2
    return 1
  fi
  install_missing cmake ninja-build tao-pegtl-dev
  local emscripten
  emscripten=$(find_emscripten)
  (
    cd "$root" || exit
    PATH=$PATH:$emscripten # Last, since it may have a Node.js of its own.
    "$emscripten/emcmake" cmake --preset web >/dev/null
    cmake --build --preset web >&2

    cd web || exit
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --loglevel=error >&2
    npm run --silent build >&2
  )
}

test_web() {
  # The package's results are held against the command's. Keep whichever preset built it.
  if [[ -x $root/build/carom ]]; then
    cmake --build "$root/build" --target carom_command >&2
  else
    "$root/scripts/build"
  fi
  [[ -n ${CHROMIUM-} ]] || command -v chromium >/dev/null || install_missing chromium
  build_web
  (cd "$root/web" && npm run --silent lint && npm test && npm run test:browser)
}
