#include "cli/serve/peer.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace schedlab::cli {

Peer FindPeer(const std::string& address, int port, int server_port) {
  // An IPv6 socket has the same address at the end of a longer one.
  const std::string client = fmt::format("{:08X}:{:04X}", inet_addr(address.c_str()), port);
  const std::string server = fmt::format("{:08X}:{:04X}", htonl(INADDR_LOOPBACK), server_port);
  for (const char* path : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    std::ifstream table(path);
    for (std::string line; std::getline(table, line);) {
      std::string local;
      std::string remote;
      std::string other;
      uid_t user = 0;
      uint64_t inode = 0;
      std::istringstream(line) >> other >> local >> remote >> other >> other >> other >> other >> user >>
          other >> inode;
      // A socket that has been closed has no inode, and is listed as root's.
      if (inode != 0 && local.ends_with(client) && remote.ends_with(server))
        return user == geteuid() || user == 0 ? Peer::kOwner : Peer::kOtherUser;
    }
  }
  return Peer::kUnknown;
}

}  // namespace schedlab::cli
