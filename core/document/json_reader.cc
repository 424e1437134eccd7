#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <utility>

#include "document/input_limits.h"
#include "document/readers.h"

namespace schedlab::document {
namespace {

class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(std::string_view text, const rapidjson::MemoryStream& stream, Tree& tree)
      : text_(text), stream_(stream), tree_(tree) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): RapidJSON dispatches statically.
  bool Null() { return Scalar(Type::kNull, "null"); }
  bool Bool(bool value) { return Scalar(Type::kBool, value ? "true" : "false"); }
  bool RawNumber(const char* text, size_t size, bool) { return Scalar(Type::kNumber, {text, size}); }
  bool String(const char* text, size_t size, bool) { return Scalar(Type::kString, {text, size}); }
  bool StartObject() { return Open(Type::kMap); }
  bool StartArray() { return Open(Type::kList); }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
  bool EndObject(size_t) { return Close(); }
  bool EndArray(size_t) { return Close(); }

  bool Key(const char* text, size_t size, bool) {
    if (skipped_depth_ > 0) return true;
    key_.assign(text, size);
    key_offset_ = TokenStart(Type::kString, size);
    return true;
  }

  // The top-level value being read.
  Value unfinished() const { return tree_.depth() > 0 ? document_ : Value(); }

 private:
  // Of the token just read, whose text has `size` bytes once its escapes are resolved.
  size_t TokenStart(Type type, size_t size) const {
    if (type != Type::kString) return stream_.Tell() - size;
    size_t at = stream_.Tell() - size - 2;
    while (at > 0 && (text_[at] != '"' || text_[at - 1] == '\\')) --at;
    return at;
  }

  size_t TakeOffset(Type type, size_t size) {
    const std::optional<size_t> key = std::exchange(key_offset_, std::nullopt);
    return key ? *key : TokenStart(type, size);
  }

  bool Scalar(Type type, std::string_view text) {
    if (skipped_depth_ == 0) tree_.Add(key_, type, text, TakeOffset(type, text.size()));
    key_.clear();
    return true;
  }

  bool Open(Type type) {
    const size_t offset = TakeOffset(type, 1);
    // Half of a dump is managedFields, which nothing reads.
    if (skipped_depth_ > 0 || (type == Type::kList && key_ == "managedFields")) {
      ++skipped_depth_;
    } else if (const Value opened = tree_.Open(key_, type, offset); tree_.depth() == 1) {
      document_ = opened;
    }
    key_.clear();
    return tree_.depth() + skipped_depth_ <= kMaxDepth;
  }

  bool Close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else {
      tree_.Close();
    }
    return true;
  }

  std::string_view text_;
  const rapidjson::MemoryStream& stream_;
  Tree& tree_;
  Value document_;
  std::string key_;
  std::optional<size_t> key_offset_;
  size_t skipped_depth_ = 0;
};

}  // namespace

std::optional<SyntaxError> ReadJson(std::string_view text, Tree& tree) {
  constexpr unsigned kFlags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;
  tree.Reserve(text.size() / 16, text.size() / 2);
  rapidjson::MemoryStream stream(text.data(), text.size());
  Handler handler(text, stream, tree);
  rapidjson::Reader reader;
  while (text.find_first_not_of(" \t\r\n", stream.Tell()) != std::string_view::npos) {
    const rapidjson::ParseResult result = reader.Parse<kFlags>(stream, handler);
    if (!result.IsError()) continue;
    if (handler.unfinished().exists()) tree.Drop(handler.unfinished());
    if (result.Code() == rapidjson::kParseErrorTermination) return TooDeep(result.Offset() - 1);
    if (stream.Tell() >= text.size())
      return SyntaxError{text.size(), "the JSON ends early: is the file cut off?"};
    return SyntaxError{result.Offset(), fmt::format("invalid JSON: {}", GetParseError_En(result.Code()))};
  }
  return std::nullopt;
}

}  // namespace schedlab::document
