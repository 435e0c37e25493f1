# shellcheck shell=bash
# Sourced by the other scripts: moves to the repository's root, and installs or names what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

step() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf '%s\n' "$@" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
is_debian() { has apt-get && has dpkg-query; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "There is no sudo here. Run this as root, then try again:" "  $*"
  fi
}

apt_install() {
  # One broken third-party source fails the update, though the packages can still be had.
  as_root apt-get update -qq || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

need_debian_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  if [ ${#missing[@]} -gt 0 ]; then
    step "Installing ${missing[*]}"
    apt_install "${missing[@]}"
  fi
}

# need_version PROGRAM LEAST ADVICE...
need_version() {
  local program=$1 least=$2 found
  shift 2
  found=$("$program" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | sed -n 1p) || found=
  if [ -z "$found" ] || [ "$(printf '%s\n' "$least" "$found" | sort -V | sed -n 1p)" != "$least" ]; then
    fail "Tooldesk needs $program $least or later, and found ${found:-none}." "$@"
  fi
}

need_rust() {
  need_version rustc "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)" \
    "Install rustup from https://rustup.rs, then run: rustup update stable && rustup default stable"
}

need_node() {
  local advice="Install the current LTS release, with npm, from https://nodejs.org/en/download"
  need_version node "$(sed -n 's/.*"node": ">=\(.*\)".*/\1/p' package.json)" "$advice"
  has npm || fail "Tooldesk needs npm." "$advice"
  if [ package-lock.json -nt node_modules/.package-lock.json ]; then
    step "Installing npm packages"
    npm ci --no-audit --no-fund
  fi
}

need_build_tools() {
  need_rust
  need_node
  if is_debian; then
    need_debian_packages build-essential pkg-config perl libwebkit2gtk-4.1-dev librsvg2-dev
  elif [ "$(uname)" = Darwin ]; then
    xcode-select -p >/dev/null 2>&1 || fail "Tooldesk needs Apple's command line tools. Run: xcode-select --install"
  elif [ "$(uname)" != Linux ]; then
    [ -x /c/Strawberry/perl/bin/perl.exe ] || fail "Tooldesk needs the C++ build tools and Strawberry Perl. Run:" \
      "  winget install StrawberryPerl.StrawberryPerl" \
      '  winget install Microsoft.VisualStudio.2022.BuildTools --override "--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"'
    # Git Bash's own Perl cannot configure OpenSSL for MSVC.
    export OPENSSL_SRC_PERL=C:/Strawberry/perl/bin/perl.exe
  elif ! { has cc && has make && has perl && pkg-config --exists webkit2gtk-4.1 librsvg-2.0; }; then
    fail "Tooldesk needs a C compiler, make, Perl, pkg-config, and the headers of WebKitGTK 4.1 and librsvg:" \
      "  Fedora:   sudo dnf install gcc make perl pkgconf-pkg-config webkit2gtk4.1-devel librsvg2-devel" \
      "  Arch:     sudo pacman -S --needed base-devel perl webkit2gtk-4.1 librsvg" \
      "  openSUSE: sudo zypper install gcc make perl pkg-config webkit2gtk3-devel librsvg-devel"
  fi
}

# A build that stays on this machine need not compile an OpenSSL of its own for SQLCipher.
use_system_openssl() {
  is_debian || return 0
  need_debian_packages libssl-dev
  export OPENSSL_NO_VENDOR=1
}

need_test_tools() {
  if is_debian; then
    need_debian_packages webkit2gtk-driver xvfb xdotool scrot dbus gnome-keyring libsecret-tools git curl openssl microsocks libnss-wrapper python3
  fi
  local program missing=()
  for program in WebKitWebDriver Xvfb xdotool scrot dbus-daemon dbus-send gnome-keyring-daemon secret-tool git curl openssl microsocks python3; do
    has "$program" || missing+=("$program")
  done
  [ ${#missing[@]} = 0 ] || fail "The tests need these programs, from your distribution's packages: ${missing[*]}"
}

build_ui() {
  step "Building the interface"
  npm run --silent build -- --logLevel warn
}
