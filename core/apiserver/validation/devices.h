#pragma once

#include <concepts>
#include <functional>

#include "api/resource_claim.h"
#include "apiserver/store/store.h"
#include "apiserver/validation/common.h"
#include "config/release.h"

// The validation of the kinds of resource.k8s.io.
namespace schedlab::apiserver {

template <typename T>
concept OfDevices = std::same_as<T, api::DeviceClass> || std::same_as<T, api::ResourceSlice> ||
                    std::same_as<T, api::DeviceTaintRule> || std::same_as<T, api::ResourceClaim> ||
                    std::same_as<T, api::ResourceClaimTemplate>;

// What their checks need, and the checks of the parts that several of them have.
struct DeviceChecks {
  static constexpr size_t kAny = SIZE_MAX;

  const store::Store& store;
  const config::Release& release;
  const api::SelectorCache& selectors;
  FieldErrors& errors;

  bool IsReworded() const;
  void TooMany(size_t size, size_t most, const Path& path) const;
  void Length(std::string_view text, size_t most, const Path& path) const;

  // Calls `check` with each element and its path. False if the release does not, as there are too many.
  template <typename T, typename Check>
  bool List(const std::vector<T>& list, size_t most, const Path& path, Check check) const {
    const bool is_read = list.size() <= most || !IsReworded();
    for (size_t i = 0; is_read && i < list.size(); ++i) check(list[i], path.Index(i));
    TooMany(list.size(), most, path);
    return is_read;
  }
  // The same for a list in which no two may have one `key`. That is their `field`, or all of them.
  template <typename T, typename Key, typename Check>
  void Set(const std::vector<T>& list, size_t most, Key key, std::string_view field, const Path& path,
           Check check) const {
    if (!List(list, most, path, check)) return;
    SeenTexts seen;
    for (size_t i = 0; i < list.size(); ++i) {
      if (const std::string& text = std::invoke(key, list[i]); seen.Repeats(text))
        Repeated(text, field, path.Index(i));
    }
  }
  void Repeated(std::string_view key, std::string_view field, const Path& element) const;

  void DriverName(std::string_view name, const Path& path) const;
  void PoolName(std::string_view name, const Path& path) const;
  // Of an attribute or a capacity.
  void QualifiedName(std::string_view name, const Path& path) const;
  // One that is `stored` may use more of the language.
  void Selectors(const std::vector<api::DeviceSelector>& list, bool stored, const Path& path) const;
  void Opaque(const api::DeviceConfiguration& config, const Path& parent) const;
  void Effect(std::string_view effect, const Path& path) const;
  void Taint(const api::DeviceTaint& taint, const Path& path) const;
  // Of a capacity that has one.
  void RequestPolicy(const api::DeviceCapacity& capacity, const Path& path) const;
  void BindingConditions(const std::vector<std::string>& met, const std::vector<std::string>& failed,
                         const Path& parent) const;
};

// `old` is null for a new object.
void Validate(const api::DeviceClass& now, const api::DeviceClass* old, const DeviceChecks& checks);
void Validate(const api::ResourceSlice& now, const api::ResourceSlice* old, const DeviceChecks& checks);
void Validate(const api::DeviceTaintRule& now, const api::DeviceTaintRule* old, const DeviceChecks& checks);
void Validate(const api::ResourceClaim& now, const api::ResourceClaim* old, const DeviceChecks& checks);
void Validate(const api::ResourceClaimTemplate& now, const api::ResourceClaimTemplate* old,
              const DeviceChecks& checks);

}  // namespace schedlab::apiserver
