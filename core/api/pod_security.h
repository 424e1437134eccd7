#pragma once

#include <array>
#include <string_view>

// The values to which the Pod Security Standards give a meaning. Admission compares with them, and so a link
// keeps them. Lists in one text have spaces between their words.
namespace schedlab::api {

// The name of a container follows each prefix.
inline constexpr std::string_view kAppArmorAnnotationPrefix =
    "container.apparmor.security.beta.kubernetes.io/";
inline constexpr std::string_view kSeccompAnnotationPrefix =
    "container.seccomp.security.alpha.kubernetes.io/";
inline constexpr std::string_view kSeccompPodAnnotation = "seccomp.security.alpha.kubernetes.io/pod";
inline constexpr std::string_view kLocalProfilePrefix = "localhost/";

inline constexpr std::string_view kDefaultCapabilities =
    "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID "
    "SYS_CHROOT";
inline constexpr std::string_view kContainerSeLinuxTypes =
    "container_t container_init_t container_kvm_t container_engine_t";

struct SafeSysctl {
  std::string_view name;
  int since = 0;  // The minor version of the standard.
};

inline constexpr auto kSafeSysctls = std::to_array<SafeSysctl>({
    {"kernel.shm_rmid_forced"},
    {"net.ipv4.ip_local_port_range"},
    {"net.ipv4.ip_unprivileged_port_start"},
    {"net.ipv4.ping_group_range"},
    {"net.ipv4.tcp_syncookies"},
    {"net.ipv4.ip_local_reserved_ports", 27},
    {"net.ipv4.tcp_fin_timeout", 29},
    {"net.ipv4.tcp_keepalive_intvl", 29},
    {"net.ipv4.tcp_keepalive_probes", 29},
    {"net.ipv4.tcp_keepalive_time", 29},
    {"net.ipv4.tcp_rmem", 32},
    {"net.ipv4.tcp_wmem", 32},
});

}  // namespace schedlab::api
