#include "framework/plugin.h"

#include <algorithm>

namespace schedlab::framework {

void Intersect(NodeNames& names, std::set<std::string> with) {
  if (names) std::erase_if(with, [&](const std::string& name) { return !names->contains(name); });
  names = std::move(with);
}

}  // namespace schedlab::framework
