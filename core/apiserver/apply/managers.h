#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "apiserver/apply/fields.h"

// Who has set which field of an object: its metadata.managedFields.
namespace schedlab::apiserver {

// Two with the same name are different managers, if their operations or subresources differ.
struct Manager {
  std::string name;
  bool applies = false;  // Whether its operation is Apply, and not Update.
  std::string subresource;
  std::string api_version;
  std::string time;
  FieldSet fields;
};

using Managers = std::vector<Manager>;

// Without those of the status.
Managers ManagersOf(document::Value object);
// Adds the object to `out`, with these as its managedFields.
document::Value CopyWithManagers(document::Value object, const Managers& managers, document::Tree& out);

// Its entry, which is added if there is none.
Manager& EntryOf(const Manager& manager, Managers& managers);

// The whole parts that are new in `after`, or differ there.
FieldSet ChangedFields(const Fields& before, const Fields& after);
// Gives the manager the fields that it changed, which the others lose. Nobody keeps what it removed.
void RecordChange(const Manager& manager, const Fields& before, const Fields& after, Managers& managers);

}  // namespace schedlab::apiserver
