#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/flat_map.h"
#include "api/quantity.h"
#include "document/json_writer.h"

namespace schedlab::scheduler {

// Writes the members of a map: first the ones that it is given, then the rest of what was written.
class Overlay {
 public:
  Overlay(document::Value written, document::JsonWriter& out) : written_(written), out_(out) {
    out_.StartObject();
  }
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay() {
    for (const document::Value member : written_) {
      if (api::Contains(replaced_, member.key()) || member.is_null()) continue;
      document::WriteString(member.key(), out_);
      WriteValue(member, out_);
    }
    out_.EndObject();
  }

  void Omit(std::string_view key) { replaced_.push_back(key); }
  void OmitTheRest() { written_ = {}; }

  // Like Go, these leave out what is empty.
  void Put(std::string_view key, std::string_view text) {
    if (Begin(key, !text.empty())) document::WriteString(text, out_);
  }
  void Put(std::string_view key, std::optional<int64_t> number) {
    if (Begin(key, number.has_value())) out_.Int64(*number);
  }
  void PutIfTrue(std::string_view key, bool truth) {
    if (Begin(key, truth)) out_.Bool(true);
  }
  void Put(std::string_view key, const std::vector<std::string>& list) {
    if (!Begin(key, !list.empty())) return;
    out_.StartArray();
    for (const std::string& text : list) document::WriteString(text, out_);
    out_.EndArray();
  }
  template <typename V>
  void Put(std::string_view key, const api::FlatMap<V>& map) {
    if (!Begin(key, !map.empty())) return;
    out_.StartObject();
    for (const auto& [name, value] : map) {
      document::WriteString(name, out_);
      document::WriteString(Text(value), out_);
    }
    out_.EndObject();
  }

  Overlay Child(std::string_view key) {
    Begin(key, true);
    return {written_[key], out_};
  }
  bool Has(std::string_view key) const { return !written_[key].is_null(); }

  // Admission only appends to lists, so each element lies over the written one at its index.
  template <typename T, typename Fill>
  void PutEach(std::string_view key, const std::vector<T>& list, Fill fill) {
    if (!Begin(key, !list.empty())) return;
    out_.StartArray();
    auto written = written_[key].begin();
    for (const T& element : list) {
      const bool was_written = written != written_[key].end();
      Overlay one(was_written ? *written : document::Value(), out_);
      fill(element, one);
      if (was_written) ++written;
    }
    out_.EndArray();
  }

  // For a list that a run reorders: each element lies over the written one whose `id_key` is its `id`.
  template <typename T, typename Fill>
  void PutEachBy(std::string_view key, const std::vector<T>& list, std::string_view id_key,
                 std::string T::* id, Fill fill) {
    if (!Begin(key, !list.empty())) return;
    out_.StartArray();
    for (const T& element : list) {
      document::Value same;
      for (const document::Value written : written_[key]) {
        if (written[id_key].text() == element.*id) same = written;
      }
      Overlay one(same, out_);
      one.Put(id_key, element.*id);
      fill(element, one);
    }
    out_.EndArray();
  }

 private:
  static std::string_view Text(const std::string& text) { return text; }
  static std::string Text(const api::Quantity& quantity) { return quantity.ToString(); }

  bool Begin(std::string_view key, bool present) {
    Omit(key);
    if (present) document::WriteString(key, out_);
    return present;
  }

  document::Value written_;
  document::JsonWriter& out_;
  std::vector<std::string_view> replaced_;
};

}  // namespace schedlab::scheduler
