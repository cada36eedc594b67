# shellcheck shell=bash
# What every script starts with: the project's root, its packages, and how to build a preset.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# Relative paths let checkouts share the compiler cache; the sloppiness is what ccache requires for precompiled headers.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_COMPILERCHECK='%compiler% --version'
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi

# [target=NAME] build PRESET [CMAKE OPTION...]: it prints to standard error, and nothing if there is nothing to do.
build() {
  local preset=$1 folder=$root/build/$1
  shift
  local targets=(--target "${target:-all}")
  if (($#)) || [[ ! -f $folder/build.ninja ]]; then
    cmake -S "$root" --preset "$preset" --log-level=NOTICE "$@" >&2 </dev/null
  fi
  if [[ $(ninja -C "$folder" -n "${targets[@]:1}") != *"no work to do"* ]]; then
    cmake --build "$folder" "${targets[@]}" >&2 </dev/null
  fi
}

# Debian has no FTXUI. Where there is micromamba, conda-forge's is put here; elsewhere its adapter is skipped.
ftxui=$root/build/ftxui
fetch_ftxui() {
  if [[ -d $ftxui/lib ]] || ! command -v micromamba >/dev/null; then return; fi
  say "Installing: ftxui from conda-forge, into build/ftxui"
  micromamba create --yes --quiet --prefix "$ftxui" --channel conda-forge --no-deps ftxui=6.1.9 >&2 </dev/null ||
    rm -rf "$ftxui"
}

# Installs the npm package's dependencies, unless they are as new as its lock file.
install_node_modules() {
  local directory=$root/bindings/node
  [[ $directory/node_modules/.package-lock.json -nt $directory/package-lock.json ]] ||
    (cd "$directory" && npm ci --loglevel=error >&2 </dev/null)
}
