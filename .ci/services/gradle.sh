# shellcheck shell=bash disable=SC2154
# A recent Gradle and an old one. Nothing keeps running, since the tests start no daemon.
keep_tool gradle-9.3.1 unpack_from_conda gradle=9.3.1
keep_tool gradle-7.4.2 unpack_from_conda gradle=7.4.2
export ENVMATRIX_GRADLE=$tools/gradle-9.3.1/bin/gradle
export ENVMATRIX_OLD_GRADLE=$tools/gradle-7.4.2/bin/gradle
