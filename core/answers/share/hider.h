#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "answers/share.h"
#include "answers/share/names.h"
#include "answers/share/roles.h"
#include "answers/share/write_text.h"
#include "document/tree.h"

namespace schedlab::share {

// Writes files afresh from their parsed form, so that nothing survives that it has not looked at. Across all
// of them, equal secrets get one token and different ones different tokens. Tokens are counted, not hashed,
// so they cannot be tested against a guess.
class Hider {
 public:
  explicit Hider(Names& names) : names_(names) {}

  // `problems` are those that reading the file gave.
  std::string HideFile(const document::Tree& file, const Diagnostics& problems);
  Hidden hidden() const;

 private:
  struct Kind {
    std::string_view api_version;
    std::string_view name;
  };
  // Where a value stands, and where its hidden form goes.
  struct Place {
    document::Tree& out;
    std::string_view key;
    std::string_view parent;  // The nearest key above.
    std::string_view kind;    // Of the object, if it is a configuration or of one of schedlab's kinds.
    int embedded = 0;         // How many strings it is inside.
  };

  std::string Rewrite(const document::Tree& file, const Diagnostics& problems, Syntax syntax,
                      const std::function<void(document::Value, document::Tree&)>& hide_document);
  std::string HideManifest(const document::Tree& file, const Diagnostics& problems, int embedded);

  void HideObjects(document::Value objects, const Place& place);
  // Adds nothing for one that is left out.
  void HideObject(document::Value object, Kind implied, const Place& place);
  void HideList(document::Value list, Kind kind, const Place& place);
  void HideConfigMap(document::Value config_map, const Place& place);
  void HideUnread(document::Value object, const Place& place);

  void Hide(document::Value value, Role role, const Place& place);
  void HideMember(document::Value map, Role role, document::Value member, const Place& place);
  std::string HideString(std::string_view text, Role role, const Place& place);
  std::string HideEmbedded(std::string_view text, const Place& place);
  size_t NumberOf(std::string_view secret);
  std::string Noting(std::string_view before, std::string after);

  Names& names_;
  std::map<std::string, size_t, std::less<>> numbers_;
  Hidden hidden_;
  size_t changes_ = 0;
};

}  // namespace schedlab::share
