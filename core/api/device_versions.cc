#include "api/device_versions.h"

#include <algorithm>

#include "document/scalar.h"
#include "document/schema.h"

namespace schedlab::api {
namespace {

using document::Type;
using document::Value;

class Reshaper {
 public:
  Reshaper(document::Tree& out, Value& later, bool has_bare_capacities)
      : out_(out), later_(later), has_bare_capacities_(has_bare_capacities) {}

  // Follows the spec of a slice, a claim or a template down to its devices or its requests.
  void Descend(Value value) {
    const std::string_view key = value.key();
    // These two are no pointers here, so that their zero values say nothing.
    if (key == "nodeName" && value.text().empty()) return;
    if (key == "allNodes" && value.type() == Type::kBool && !document::IsTrue(value.text())) return;
    const bool is_list = value.type() == Type::kList && (key == "devices" || key == "requests");
    if (!is_list && (value.type() != Type::kMap || (key != "spec" && key != "devices"))) {
      out_.Copy(key, value);
      return;
    }
    out_.OpenLike(key, value);
    for (const Value child : value) {
      if (!is_list || child.type() != Type::kMap) {
        Descend(child);
      } else if (key == "devices") {
        Device(child);
      } else {
        Request(child);
      }
    }
    out_.Close();
  }

 private:
  static bool Has(std::string_view type, Value member) {
    return document::KubernetesSchemas().Find(type)->Find(member.key()) != nullptr;
  }

  void NoteLater(Value member) {
    if (!later_.exists() && !member.is_null()) later_ = member;
  }

  void Device(Value device) {
    out_.OpenLike({}, device);
    for (const Value member : device) {
      if (member.key() != "name" && Has("resource.Device", member)) NoteLater(member);
      if (member.key() == "basic" && (member.type() == Type::kMap || member.is_null())) {
        for (const Value field : member) Basic(field);
      } else {
        out_.Copy(member.key(), member);
      }
    }
    out_.Close();
  }

  // In v1alpha3, a capacity is a bare quantity.
  void Basic(Value field) {
    if (field.key() != "capacity" || field.type() != Type::kMap) {
      out_.Copy(field.key(), field);
      return;
    }
    out_.OpenLike(field.key(), field);
    for (const Value capacity : field) {
      const bool is_bare = has_bare_capacities_ && capacity.type() < Type::kList;
      if (is_bare) out_.OpenLike(capacity.key(), field);
      out_.Copy(is_bare ? "value" : capacity.key(), capacity);
      if (is_bare) out_.Close();
    }
    out_.Close();
  }

  void Request(Value request) {
    const auto is_exact = [](Value member) { return Has("resource.ExactDeviceRequest", member); };
    NoteLater(request["exactly"]);
    out_.OpenLike({}, request);
    for (const Value member : request) {
      if (!is_exact(member)) out_.Copy(member.key(), member);
    }
    // A typed client writes an empty class beside firstAvailable.
    const auto is_set = [&](Value member) {
      return is_exact(member) && !member.is_null() && (member.size() > 0 || !member.text().empty());
    };
    if (std::any_of(request.begin(), request.end(), is_set)) {
      out_.OpenLike("exactly", request);
      for (const Value member : request) {
        if (is_exact(member)) out_.Copy(member.key(), member);
      }
      out_.Close();
    }
    out_.Close();
  }

  document::Tree& out_;
  Value& later_;
  bool has_bare_capacities_;
};

}  // namespace

Value ConvertDeviceVersion(Value object, std::string_view api_version, const KindDescription& kind,
                           document::Tree& out, Value& later) {
  const Value converted = out.OpenLike({}, object);
  out.AddLike("apiVersion", kind.api_version, document::Nearest(object, "apiVersion"));
  Reshaper reshaper(out, later, api_version.ends_with("v1alpha3"));
  for (const Value member : object) {
    if (member.key() == "spec" && !api_version.ends_with("v1beta2")) {
      reshaper.Descend(member);
    } else if (member.key() != "apiVersion") {
      out.Copy(member.key(), member);
    }
  }
  out.Close();
  return converted;
}

}  // namespace schedlab::api
