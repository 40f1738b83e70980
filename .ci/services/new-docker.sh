# shellcheck shell=bash disable=SC2154
# Docker 26 or later with the containerd image store. Its address is ENVMATRIX_NEW_DOCKER.
# A machine whose own Docker is older gets that of Debian 13. That suite is released, so it stays
# with Docker 26.1. NEW_DOCKER_SUITE=sid tries the newest that Debian has.
source "$ci/services/docker/daemon.sh"

new_docker_path=$PATH
if [[ ${NEW_DOCKER_SUITE-} ]] || (($(dockerd --version | grep -oPm1 'version \K\d+') < 26)); then
  suite=${NEW_DOCKER_SUITE:-trixie}
  # A suite that is asked for may have changed since yesterday.
  kept=docker-$suite${NEW_DOCKER_SUITE:+-$(date +%F)}
  keep_tool "$kept" unpack_from_debian "$suite" docker.io containerd
  new_docker_path=$tools/$kept/usr/sbin:$tools/$kept/usr/bin:$PATH
fi
start_docker new-dockerd "$new_docker_path" '{"features": {"containerd-snapshotter": true}}'
export ENVMATRIX_NEW_DOCKER=unix://$state/new-dockerd/sock
