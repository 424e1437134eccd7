#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "document/input_limits.h"
#include "document/readers.h"

namespace schedlab::document {
namespace {

class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(const rapidjson::MemoryStream& stream, Tree& tree) : stream_(stream), tree_(tree) {}

  bool Null() { return Scalar(Type::kNull, "null", 0); }
  bool Bool(bool value) { return Scalar(Type::kBool, value ? "true" : "false", 0); }
  bool RawNumber(const char* text, size_t size, bool) { return Scalar(Type::kNumber, {text, size}, 0); }
  bool String(const char* text, size_t size, bool) { return Scalar(Type::kString, {text, size}, 2); }
  bool StartObject() { return Open(Type::kMap); }
  bool StartArray() { return Open(Type::kList); }
  bool EndObject(size_t) { return Close(); }
  bool EndArray(size_t) { return Close(); }

  bool Key(const char* text, size_t size, bool) {
    if (skipped_depth_ > 0) return true;
    key_.assign(text, size);
    key_offset_ = stream_.Tell() - size - 2;
    return true;
  }

  // The top-level value being read.
  Value unfinished() const { return tree_.depth() > 0 ? document_ : Value(); }

 private:
  size_t TakeOffset(size_t token_size) {
    const size_t offset = key_offset_.value_or(stream_.Tell() - token_size);
    key_offset_.reset();
    return offset;
  }

  bool Scalar(Type type, std::string_view text, size_t quotes) {
    if (skipped_depth_ == 0) tree_.Add(key_, type, text, TakeOffset(text.size() + quotes));
    key_.clear();
    return true;
  }

  bool Open(Type type) {
    const size_t offset = TakeOffset(1);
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
  Handler handler(stream, tree);
  rapidjson::Reader reader;
  while (text.find_first_not_of(" \t\r\n", stream.Tell()) != std::string_view::npos) {
    const rapidjson::ParseResult result = reader.Parse<kFlags>(stream, handler);
    if (!result.IsError()) continue;
    if (handler.unfinished().exists()) tree.Drop(handler.unfinished());
    if (result.Code() == rapidjson::kParseErrorTermination) return TooDeep(result.Offset());
    if (stream.Tell() >= text.size())
      return SyntaxError{text.size(), "the JSON ends early: is the file cut off?"};
    return SyntaxError{result.Offset(), fmt::format("invalid JSON: {}", GetParseError_En(result.Code()))};
  }
  return std::nullopt;
}

}  // namespace schedlab::document
