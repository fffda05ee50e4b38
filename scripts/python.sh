# How the Python package is built and tested. It is sourced after common.sh, not run.
# shellcheck shell=bash disable=SC2154

# Debian 12 has no nanobind, scikit-build-core or ruff. The checkers are pinned, since each release
# finds new faults.
python_packages=(python=3.11 pip numpy nanobind=2 scikit-build-core auditwheel patchelf
  pytest nbclient ipykernel matplotlib-base ruff=0.16 mypy=2.3)
python_tools=${XDG_CACHE_HOME:-$HOME/.cache}/carom/python-3.11
wheels=$root/build/wheels

install_python_tools() {
  install_missing "${library_packages[@]}" ccache git
  [[ $(cat "$python_tools/wanted" 2>/dev/null) != "${python_packages[*]}" ]] || return 0
  if ! install_from_conda_forge "$python_tools" "${python_packages[@]}"; then
    echo "The package's tools come from conda-forge, through micromamba, mamba or conda." >&2
    return 1
  fi
  echo "${python_packages[*]}" >"$python_tools/wanted"
}

# Runs pip in an interpreter, to build the sources that lie somewhere under a folder. ccache knows
# files by their paths from there, so a clone reuses what the checkout compiled.
pip_from_source() {
  CCACHE_BASEDIR=$2 CCACHE_DIR=$root/build/ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache \
    SKBUILD_BUILD_DIR=build/python CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) \
    CMAKE_ARGS="-DCAROM_THREADS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${CMAKE_ARGS-}" \
    "$1" -m pip "${@:3}" --quiet --no-index --no-build-isolation --no-cache-dir >&2
}

# The wheel takes its own copies of Highway and oneTBB along.
build_wheel() {
  install_python_tools
  rm -rf "$wheels"
  pip_from_source "$python_tools/bin/python" "$root" wheel --no-deps --wheel-dir "$wheels/bare" "$root"
  PATH=$python_tools/bin:$PATH auditwheel repair --wheel-dir "$wheels" "$wheels"/bare/*.whl \
    2>"$wheels/repair.log" || { cat "$wheels/repair.log" >&2 && return 1; }
  rm -r "$wheels/bare" "$wheels/repair.log"
}

# It has NumPy and the tools, but no Carom.
new_python_environment() {
  "$python_tools/bin/python" -m venv --system-site-packages --without-pip "$1"
}

# Tests the wheel, and then an install from git, each outside the checkout. Flags go to pytest.
test_python() (
  install_missing "${command_packages[@]}"
  build_command # The package's results are held against the command's.
  build_wheel
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
  export PYTHONDONTWRITEBYTECODE=1

  new_python_environment from-wheel
  from-wheel/bin/python -m pip install --quiet --no-index "$wheels"/*.whl
  if ldd from-wheel/lib/*/site-packages/carom/_native*.so | grep -E 'hwy|tbb' | grep -v carom.libs; then
    echo "The wheel needs those libraries of this machine." >&2
    exit 1
  fi
  from-wheel/bin/python -m pytest --quiet "$root/python/tests" "$@"
  (($# == 0)) || exit 0

  snapshot_as_repository "$work/carom.git"
  new_python_environment from-git
  TMPDIR=$work pip_from_source from-git/bin/python "$work" install "git+file://$work/carom.git"
  from-git/bin/python -m pytest --quiet "$root/python/tests/test_scenes.py"
)

# It needs what build_wheel leaves.
lint_python() (
  cd "$root" || exit
  "$python_tools/bin/ruff" format --check --quiet
  "$python_tools/bin/ruff" check --quiet
  "$python_tools/bin/mypy"
  run-clang-tidy-19 -quiet -p build/python python/native/CMakeFiles/_native.dir
)
