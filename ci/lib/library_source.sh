# shellcheck shell=bash
# The libraries that are compiled from their source. Needs common.sh, and the toolchain on PATH.

# from_debian PATH SHA256: into the file `archive`. The machine's own mirror is reachable where GitHub is not.
from_debian() {
  local mirror
  have apt-get || return
  # shellcheck disable=SC2016 # $(REPO_URI) is for apt.
  for mirror in $(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sort -u); do
    /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file "$mirror$1" archive "SHA256:$2" &&
      return
  done
  return 1
}

# from_release URL SHA256: the same.
from_release() { download "$1" archive && has_checksum archive "$2"; }

unpack() { cmake -E tar xf "$1" && rm "$1"; }

fetch_yaml_cpp() {
  from_debian pool/main/y/yaml-cpp/yaml-cpp_0.8.0+dfsg.orig.tar.xz \
    32c85a5f36633a9005b20261b35fccb0d8ec69e9ef16c67de7d5d007944e3709 ||
    from_release https://github.com/jbeder/yaml-cpp/archive/refs/tags/0.8.0.tar.gz \
      fbe74bbdcee21d656715688706da3c8becfd946d92cd44705cc6098bb23b3a16 || return
  unpack archive && mv ./*yaml-cpp* source
}

# Debian's archive lacks the three generated files, so RE2's own scripts write them, as in Debian's build.
fetch_re2_from_debian() {
  from_debian pool/main/r/re2/re2_20220601+dfsg.orig.tar.xz \
    3bc61251da3b0b97be40a8a127818c517c62516e4eda11fc901d29496663df54 && unpack archive &&
    from_debian pool/main/u/unicode-data/unicode-data_15.0.0-1_all.deb \
      5efef23bbb1c6a133ecbdd63a2cfa07159ccacf5466a49e2426101c5ecd691fc && unpack archive && unpack data.tar.xz &&
    (
      cd re2-2022-06-01/re2 &&
        sed -i '/^from six/d; s|^_UNICODE_DIR = .*|_UNICODE_DIR = "../../usr/share/unicode"|' unicode.py &&
        python3 -B make_unicode_groups.py >unicode_groups.cc &&
        python3 -B make_unicode_casefold.py >unicode_casefold.cc &&
        perl make_perl_groups.pl >perl_groups.cc
    ) && rm -r usr
}

# The last RE2 that needs no Abseil.
fetch_re2() {
  fetch_re2_from_debian || {
    from_release https://github.com/google/re2/archive/refs/tags/2022-06-01.tar.gz \
      f89c61410a072e5cbcf8c27e3a778da7d6fd2f2b5b1445cd4f4508bee946ab0f && unpack archive
  } || return
  mv re2-2022-06-01 source
}

fetch_libcsv() {
  from_debian pool/main/libc/libcsv/libcsv_3.0.3+dfsg.orig.tar.gz \
    06fddfaca720a4be7603bad63eb1833bca5b6c5a69b42b1c518a02cda2a73aef ||
    from_release https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz \
      d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4 || return
  unpack archive && mv libcsv-* source
}

fetch_mimalloc() {
  from_debian pool/main/m/mimalloc/mimalloc_2.0.9+ds.orig.tar.xz \
    cbc9d207ff105ad1f0cb739c378076143a6452b8d0624309cea0abfb040e972b ||
    from_release https://github.com/microsoft/mimalloc/archive/refs/tags/v2.0.9.tar.gz \
      4a29edae32a914a706715e2ac8e7e4109e25353212edeed0888f4e3e15db5850 || return
  unpack archive && mv mimalloc-* source
}

# Takes the arguments of library_source, and then the folder to make.
install_source() {
  say "Downloading the source of $2"
  mkdir "$4"
  (cd "$4" && "$3") ||
    die "no intact copy of the source of $2 could be downloaded from a Debian mirror or from its makers." \
      "Unpack it yourself, and name its folder in $1."
}

# library_source VARIABLE NAME FETCH: exports the library's folder as VARIABLE, unless that is set.
library_source() {
  [[ -n ${!1:-} ]] && return
  install_once "$cache/$2" install_source "$@"
  export "$1=$cache/$2/source"
}
