#include <fmt/format.h>

#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"

namespace schedlab::apiserver {
namespace {

using api::LimitRangeItem;
using api::Quantity;

void ValidateType(const std::string& type, const Path& path, FieldErrors& errors) {
  auto complaints = api::CheckQualifiedName(type);
  if (complaints.empty() && !api::Contains(type, '/') && type != "Pod" && type != "Container" &&
      type != "PersistentVolumeClaim") {
    complaints.emplace_back("must be a standard limit type or fully qualified");
  }
  for (const std::string& complaint : complaints) errors.Invalid(path, type, complaint);
}

// That the amounts given for one resource agree with each other.
void ValidateBounds(const LimitRangeItem& item, std::string_view name, const Path& path,
                    FieldErrors& errors) {
  struct Bound {
    const Quantity* amount;
    std::string_view title;
  };
  const bool has_defaults = item.type != "Pod";
  const Bound min{item.min.Find(name), "min"};
  const Bound max{item.max.Find(name), "max"};
  const Bound request{has_defaults ? item.default_request.Find(name) : nullptr, "default request"};
  const Bound limit{has_defaults ? item.default_limit.Find(name) : nullptr, "default"};
  const auto invalid = [&](std::string_view field, const Quantity* shown, std::string_view detail) {
    errors.Invalid(path.Child(field).Key(name), shown->ToString(), detail);
  };
  const auto in_order = [&](Bound low, Bound high, std::string_view field, Bound shown) {
    if (low.amount == nullptr || high.amount == nullptr || *low.amount <= *high.amount) return;
    invalid(field, shown.amount,
            fmt::format("{} value {} is greater than {} value {}", low.title, low.amount->ToString(),
                        high.title, high.amount->ToString()));
  };
  in_order(min, max, "min", min);
  in_order(min, request, "defaultRequest", request);
  in_order(request, max, "defaultRequest", request);
  in_order(request, {limit.amount, "default limit"}, "defaultRequest", request);
  in_order(min, limit, "default", min);
  in_order(limit, max, "default", max);

  if (const Quantity* ratio = item.max_limit_request_ratio.Find(name)) {
    if (*ratio < Quantity::Units(1)) {
      invalid("maxLimitRequestRatio", ratio, fmt::format("ratio {} is less than 1", ratio->ToString()));
    }
    if (min.amount != nullptr && max.amount != nullptr && !min.amount->IsZero()) {
      const double widest =
          static_cast<double>(max.amount->MilliValue()) / static_cast<double>(min.amount->MilliValue());
      if (static_cast<double>(ratio->MilliValue()) / 1000 > widest) {
        invalid("maxLimitRequestRatio", ratio,
                fmt::format("ratio {} is greater than max/min = {:f}", ratio->ToString(), widest));
      }
    }
  }
  if (!IsOvercommitAllowed(name) && limit.amount != nullptr && request.amount != nullptr &&
      *limit.amount != *request.amount) {
    invalid("defaultRequest", request.amount,
            fmt::format("default value {} must equal to defaultRequest value {} in {}",
                        limit.amount->ToString(), request.amount->ToString(), name));
  }
}

void ValidateItem(const LimitRangeItem& item, const Path& path, FieldErrors& errors) {
  std::set<std::string_view> resources;
  const auto validate_names = [&](const api::ResourceList& list, std::string_view field) {
    for (const auto& [name, amount] : list) {
      resources.insert(name);
      if (item.type == "Pod" || item.type == "Container") {
        ValidateContainerResourceName(name, path.Child(field).Key(name), errors);
      } else {
        ValidateResourceName(name, path.Child(field).Key(name), errors);
      }
    }
  };
  const auto validate_defaults = [&](const api::ResourceList& list, std::string_view field) {
    if (item.type != "Pod") {
      validate_names(list, field);
    } else if (!list.empty()) {
      errors.Forbidden(path.Child(field), "may not be specified when `type` is 'Pod'");
    }
  };
  validate_names(item.max, "max");
  validate_names(item.min, "min");
  validate_defaults(item.default_limit, "default");
  validate_defaults(item.default_request, "defaultRequest");
  if (item.type == "PersistentVolumeClaim" && !item.min.Has(api::kStorage) && !item.max.Has(api::kStorage)) {
    errors.Required(path.Child("limits"),
                    "either minimum or maximum storage value is required, but neither was provided");
  }
  validate_names(item.max_limit_request_ratio, "maxLimitRequestRatio");
  for (const std::string_view name : resources) ValidateBounds(item, name, path, errors);
}

}  // namespace

void Validate(const api::LimitRange& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
  const Path limits("spec.limits");
  SeenTexts types;
  for (size_t i = 0; i < object.limits.size(); ++i) {
    const LimitRangeItem& item = object.limits[i];
    const Path at = limits.Index(i);
    ValidateType(item.type, at.Child("type"), errors);
    if (types.Repeats(item.type)) errors.Duplicate(at.Child("type"), item.type);
    ValidateItem(item, at, errors);
  }
}

}  // namespace schedlab::apiserver
