# shellcheck shell=bash
# For ci/arm and ci/windows: Debian's archive, asked through lists of their own, so that the machine's packages and
# architectures stay as they are. What they fetch and build is kept in $cache, for every checkout.
# shellcheck disable=SC2034 # For the scripts that read this one.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/luxprobe

# usage: own_apt FOLDER ARCHITECTURE APT_GET_ARGUMENT...
own_apt() {
  local state=$1 architecture=$2
  shift 2
  apt-get -qq -o Dir::State::lists="$state/lists" -o Dir::State::status="$state/status" -o Dir::Cache="$state" \
    -o Dir::Etc::sourcelist="$state/sources.list" -o Dir::Etc::sourceparts=- -o APT::Sandbox::User="$(id -un)" \
    -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" "$@"
}

# Takes the mirrors and the release that this machine uses.
# usage: update_own_apt FOLDER ARCHITECTURE deb|deb-src
update_own_apt() {
  mkdir -p "$1"/{lists,archives}/partial
  : >"$1/status"
  apt-get indextargets --format "$3 \$(REPO_URI) \$(RELEASE) main" 'Origin: Debian' 'Identifier: Packages' |
    sort -u >"$1/sources.list"
  if [[ ! -s $1/sources.list ]]; then
    echo "apt knows no Debian mirror here; on Debian, run 'apt-get update' first." >&2
    return 2
  fi
  own_apt "$1" "$2" update
}
