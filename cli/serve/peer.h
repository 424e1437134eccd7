#pragma once

#include <cstdint>
#include <string>

namespace schedlab::cli {

// Who is at the other end of a connection on loopback.
enum class Peer : uint8_t {
  kOwner,  // The user of this process, or root, who can read that user's files anyway.
  kOtherUser,
  kUnknown,  // Only Linux tells, and only of its own processes.
};

// `address` is IPv4.
Peer FindPeer(const std::string& address, int port, int server_port);

}  // namespace schedlab::cli
