# shellcheck shell=bash
# Root rights and packages, for the scripts in this folder.
PATH=$PATH:/usr/sbin:/sbin
tools=${XDG_CACHE_HOME:-$HOME/.cache}/envmatrix-ci

as_root() {
  if ((EUID == 0)); then "$@"; else sudo env "PATH=$PATH" "$@"; fi
}

# need PROGRAM PACKAGES: installs the system's packages unless the program is there.
need() {
  command -v "$1" >/dev/null && return
  as_root flock /run/lock/envmatrix-packages sh -c "apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $2" </dev/null >&2
}

# keep_tool NAME FUNCTION ARGUMENT...: has the function fill $tools/NAME, unless that is done.
keep_tool() {
  local folder=$tools/$1
  mkdir -p "$tools"
  (
    flock 9
    [[ -e $folder/complete ]] && exit
    rm -rf "$folder"
    "$2" "$folder" "${@:3}" >&2
    touch "$folder/complete"
  ) 9>"$folder.lock"
}

# unpack_from_conda FOLDER ARGUMENT...: packages of conda-forge, without what they depend on.
unpack_from_conda() {
  micromamba create --quiet --yes --no-deps --override-channels --channel conda-forge --prefix "$@"
}

# unpack_from_debian FOLDER SUITE PACKAGE...: the same for another suite of Debian. The packages come
# from this machine's own Debian mirror, and its package lists are left as they are.
unpack_from_debian() {
  local folder=$1 suite=$2 mirror package
  shift 2
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    "Release: $(grep -oP '^VERSION_CODENAME=\K.*' /etc/os-release)" 'Component: main' | sed -n 1p)
  mkdir -p "$folder/apt/lists/partial"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
    >"$folder/apt/suite.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/suite.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$folder/apt/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$folder/apt"
    -o Acquire::Retries=5 -o Acquire::Languages=none -o Acquire::Check-Valid-Until=false
    -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update --error-on=any
  (cd "$folder/apt" && "${apt[@]}" download "$@")
  for package in "$folder"/apt/*.deb; do dpkg-deb --extract "$package" "$folder"; done
  rm -r "$folder/apt"
}
