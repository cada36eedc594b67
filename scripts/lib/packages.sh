# shellcheck shell=bash disable=SC2034
# The Debian packages that each job needs, and how to get them. GCC 16, CMake 4.4 and Node.js 26 are prerequisites.

command_packages=(
  ccache ninja-build pkg-config
  libcli11-dev libglm-dev libhwy-dev libmeshoptimizer-dev libtbb-dev libutf8proc-dev
  fontconfig fonts-dejavu-core libcgif-dev libfast-float-dev libfontconfig-dev libspng-dev
  libassimp-dev libdeflate-dev libdraco-dev libpugixml-dev libsimdjson-dev libstb-dev libturbojpeg0-dev libwebp-dev
  libarchive-dev libbz2-dev liblzma-dev libzstd-dev nettle-dev zlib1g-dev
)
test_packages=(
  libgif-dev libgmock-dev libgtest-dev libminizip-dev libncurses-dev librapidcheck-dev libsixel-dev libvterm-dev
  fish fzf lf mandoc ranger zsh
)
bench_packages=(glmark2-data gnuplot-nox libchafa-dev libglib2.0-dev libminizip-dev libncurses-dev libosmesa6-dev libsixel-dev libvterm-dev)
fuzz_packages=(clang-22 libclang-rt-22-dev libminizip-dev)
lint_packages=(clang-22 clang-format-22 clang-tidy-22 clang-tools-22 git jq shellcheck)

say() { printf '%s\n' "$*" >&2; }

# Installs those of the named packages that are missing. Without apt, names them and lets CMake look.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu. The build needs your system's equivalents of: $*"
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}
