#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/object.h"
#include "api/type_meta.h"
#include "config/release.h"
#include "document/schema.h"
#include "document/tree.h"
#include "document/yaml_writer.h"
#include "share/names.h"
#include "share/share.h"

namespace schedlab::autoscaler {
class Pools;
struct Setting;
}  // namespace schedlab::autoscaler

namespace schedlab::share {

inline constexpr document::YamlStyle kYaml{
    .plain = document::YamlStyle::Plain::kNames, .keeps_lines = true, .list_indent = 2};

// Writes files afresh from their parsed form, so that nothing survives that it has not looked at. A value
// stays only if `fields` has its field and it has that field's form. Across all files, equal secrets get one
// token and different ones different tokens. Tokens are counted, not hashed, so they cannot be tested against
// a guess.
class Hider {
 public:
  explicit Hider(Names& names, const document::Schemas& fields = api::ReadSchemas())
      : names_(names), fields_(fields) {}

  std::string HideManifest(const api::Manifest& manifest);
  // `problems` are those that reading the file gave. `embedded` is how many strings it is inside.
  std::string HideFile(const document::Tree& file, const Diagnostics& problems, int embedded = 0);
  // `form` is a scalar type of `fields`, or empty for a field that is not among them.
  std::string HideText(std::string_view text, std::string_view form);
  // Tells it what the input applies, and with which release's schema. Without this, no managedFields stay.
  void Expect(const simulation::Input& input);
  // What a file is called in the link. A Load's trace must be told before the Load is hidden.
  void Rename(const api::Manifest& file, std::string name) { file_names_[&file] = std::move(name); }
  std::string HideTable(const api::Manifest& table);
  // What the input's Deployment and ConfigMap of the autoscaler say, in schedlab's own kinds, since those two
  // do not survive. Empty if they say nothing.
  std::string DescribeAutoscaler();
  Hidden hidden() const;

 private:
  // An alpha annotation inside a last-applied annotation is two deep.
  static constexpr int kMaxEmbedded = 2;

  // Where a value stands, and where its hidden form goes.
  struct Place {
    document::Tree& out;
    std::string_view key;
    std::string_view parent;  // The nearest key above.
    std::string_view kind;    // Of the object.
    bool any_case = false;    // Whether the names of fields are read so.
    int embedded = 0;         // How many strings it is inside.
  };

  // Stands for the devices that are alike in all that expressions name.
  struct DeviceSample {
    std::string_view driver;
    const api::Device* device;
    std::string hidden_driver;
    api::Device hidden;
  };

  std::string Rewrite(const document::Tree& file, const Diagnostics& problems,
                      const document::YamlStyle& style,
                      const std::function<void(document::Value, document::Tree&)>& hide_document);

  void HideObjects(document::Value objects, const Place& place);
  // Adds nothing for one that is left out.
  void HideObject(document::Value object, api::TypeMeta implied, const Place& place);
  // Says whether the object is applied again and has managers. If not, it adds nothing.
  bool HideWithManagers(document::Value object, const Place& place);
  void HideItems(document::Value items, api::TypeMeta implied, const Place& place);
  void HideEntries(document::Value config_map, const Place& place);
  void HideCustomWorkload(document::Value object, const std::vector<document::Value>& templates,
                          const Place& place);
  // As Hide does, but for one member.
  void HideAround(document::Value map, std::string_view type, document::Value special, const Place& place,
                  const std::function<void()>& hide_special);

  // With an empty `type`, all of it is hidden.
  void Hide(document::Value value, std::string_view type, const Place& place);
  void HideMember(document::Value map, const std::optional<document::Shape>& shape, document::Value member,
                  Place place);
  void HideScalar(document::Value scalar, std::string_view form, const Place& place);
  std::string HideEmbedded(std::string_view text, std::string_view type, const Place& place);
  std::string HideLimitRangerNote(std::string_view text);
  std::string HideDisk(std::string_view id);

  void HideFlags(document::Value flags, const Place& place);
  // As an argument. Empty for one that bears on nothing.
  std::string HideFlag(const autoscaler::Setting& setting);
  // Says whether it is the priority expander's, and is in use. If not, it adds nothing.
  bool HidePriorities(document::Value config_map, const Place& place);

  // Settles what each expression becomes.
  void ExpectDevices(const std::vector<const api::Object*>& objects);
  DeviceSample SampleOf(const api::ResourceSlice& slice, const api::Device& device);
  std::string WithSameAnswers(std::string_view expression, const std::vector<DeviceSample>& samples);
  // Gives each device its answer to the clause, or to all of the selector, and returns what reads that.
  std::string Tabulate(const api::CompiledSelector& selector, std::optional<size_t> clause);
  void HideDevice(document::Value device, const Place& place);
  std::string HideDeviceKey(std::string_view key);
  std::string HideAttribute(std::string_view name, std::string_view text);
  std::string HideExpression(std::string_view text);
  std::string HideRuleExpression(std::string_view text);
  // `stays` is told each word, and all that is before it.
  std::string HideWords(std::string_view text,
                        const std::function<bool(std::string_view before, std::string_view word)>& stays);
  // A string of an expression, or one that it may be compared with.
  std::string HideLiteral(std::string_view text);
  // Null if it does not compile.
  const api::CompiledSelector* Compile(std::string_view expression) const;

  void ExpectRules();
  bool IsReadByRule(std::string_view annotation) const;
  // Nothing for a form that is not one of the lab's.
  std::optional<std::string> HideLabText(std::string_view text, std::string_view form);
  std::string HideFieldPath(std::string_view path);

  // One that is not `well_formed` is refused wherever the secret was.
  std::string Token(std::string_view secret, bool well_formed = true);
  size_t NumberOf(std::string_view secret);
  std::string Noting(std::string_view before, std::string after);

  Names& names_;
  const document::Schemas& fields_;
  std::map<std::string, size_t, std::less<>> numbers_;
  std::map<std::string, int64_t, std::less<>> figures_;  // The tokens of numbers, which must pass for ports.
  std::set<std::pair<std::string_view, std::string_view>> applied_;  // Kinds and names.
  std::string_view release_ = config::DefaultRelease().name;
  std::map<std::string, bool, std::less<>> is_like_field_;
  api::SelectorCache selectors_;
  std::vector<const api::ResourceSlice*> slices_;
  std::set<std::string_view> expression_words_;
  std::set<std::string_view> standard_attributes_;  // The identifiers of those whose names stay.
  std::map<std::string_view, std::string> expressions_;
  std::map<const char*, api::FlatMap<bool>> answers_;  // By the device's place in its file.
  size_t tabulated_ = 0;
  std::vector<std::string_view> annotation_readers_;
  std::map<const api::Manifest*, std::string> file_names_;
  const simulation::Input* input_ = nullptr;
  Hidden hidden_;
  size_t changes_ = 0;
  bool must_rewrite_ = false;  // The file in hand.
};

}  // namespace schedlab::share
