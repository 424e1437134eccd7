#include <fmt/format.h>
#include <yaml-cpp/binary.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <sstream>
#include <utility>

#include "document/input_limits.h"
#include "document/mistakes.h"
#include "document/readers.h"
#include "document/scalar.h"
#include "document/yaml_text.h"

namespace schedlab::document {
namespace {

// The only way to stop yaml-cpp from inside an event. Caught in this file.
struct Stop : std::exception {
  explicit Stop(SyntaxError cause) : error(std::move(cause)) {}
  SyntaxError error;
};

// Bytes that are not ASCII stay in base64, as a tree holds only text.
std::string FromBinary(const std::string& base64) {
  const std::vector<unsigned char> bytes = YAML::DecodeBase64(base64);
  const bool ascii = std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
  return ascii ? std::string(bytes.begin(), bytes.end()) : base64;
}

// What the stretches of one file share.
struct Reading {
  const OnYamlRead& on_read;
  std::atomic<size_t> expanded_bytes = 0;
};

// Builds the documents of one stretch of a file, and covers what yaml-cpp leaves to its caller:
// aliases, merge keys, unclosed quotes and limits.
class Handler : public YAML::EventHandler {
 public:
  Handler(std::string_view text, size_t base, Tree& tree, Reading& reading)
      : text_(text), base_(base), tree_(tree), reading_(reading) {}

  void TellReadUpTo(size_t offset) {
    offset = std::min(offset, text_.size());
    if (reading_.on_read && offset > told_) reading_.on_read(offset - told_);
    told_ = offset;
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    constexpr const char* kStrayComma = "this comma is stray; remove it";
    const bool at_comma = static_cast<size_t>(mark.pos) < text_.size() && text_[mark.pos] == ',';
    // On a stray comma yaml-cpp yields empty documents without moving on.
    if (mark.pos == last_start_) Fail(mark, at_comma ? kStrayComma : "invalid YAML: unexpected character");
    // It also starts a document at any text that cannot continue the one before, such as a stray outdent.
    if (last_start_ >= 0 && !MayStartDocument(text_, mark.pos)) {
      if (last_document_.exists()) tree_.Drop(last_document_);
      Fail(mark,
           at_comma ? kStrayComma : "invalid YAML: this does not fit the lines above; check the indentation");
    }
    last_start_ = mark.pos;
    last_document_ = {};
    anchored_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // yaml-cpp takes a line without a colon for a key, and puts its value at the same place.
    if (key_ && open_.back().block && key_offset_ == base_ + mark.pos)
      Fail(mark, text_.ends_with('\n') || From(mark).find('\n') != std::string_view::npos
                     ? "this line has no colon"
                     : "this line has no colon: is the file cut off?");
    YAML::Mark start = mark;
    start.pos = static_cast<int>(StartOfNull(text_, mark.pos));
    Scalar(start, anchor, Type::kNull, "null");
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    last_quote_ = OpeningQuote(text_, mark.pos);
    if (last_quote_ && !ClosingQuote(text_, *last_quote_)) {
      const bool last_line = text_.find('\n', *last_quote_) == std::string_view::npos;
      throw Stop({base_ + *last_quote_,
                  fmt::format("this quote is never closed{}", last_line ? ": is the file cut off?" : "")});
    }
    if (tag == "?") {
      if (IsNotFinite(text)) Fail(mark, "this is a number that JSON cannot hold; put it in quotes");
      Scalar(mark, anchor, TypeOfPlainScalar(text), text);
    } else if (tag.ends_with(":binary")) {
      Scalar(mark, anchor, Type::kString, FromBinary(text));
    } else {
      Scalar(mark, anchor, TypeOfTagged(mark, tag, text), WithMendedEscapes(text));
    }
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) Fail(mark, "this alias is inside the value that it refers to");
    const auto [value, height] = found->second;
    if (value.type() < Type::kList) {
      Charge(value.text().size());
      Scalar(mark, YAML::NullAnchor, value.type(), value.text());
    } else {
      BeginContainer(mark, height);
      const size_t offset = Offset(mark);
      tree_.Open(TakeKey(), value.type(), offset);
      for (const Value child : value) Expand(tree_, child.key(), child);
      tree_.Close();
    }
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    Open(mark, anchor, Type::kList);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    constexpr size_t kBytesPerReport = size_t{64} << 10;
    if (std::cmp_greater(mark.pos, told_ + kBytesPerReport)) TellReadUpTo(mark.pos);
    Open(mark, anchor, Type::kMap);
    open_.back().block = style == YAML::EmitterStyle::Block;
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

  std::optional<size_t> last_quote() const { return last_quote_; }

  void DropUnfinished() {
    if (!open_.empty()) tree_.Drop(open_.front().value);
  }

 private:
  struct Container {
    Value value;
    YAML::anchor_t anchor;
    size_t offset;
    bool block = false;
    bool merges = false;
    size_t height = 1;
  };
  struct Anchored {
    Value value;
    size_t height;
  };

  std::string_view From(const YAML::Mark& mark) const {
    return text_.substr(std::min<size_t>(mark.pos, text_.size()));
  }
  size_t Offset(const YAML::Mark& mark) const { return key_ ? key_offset_ : base_ + mark.pos; }
  bool ExpectsKey() const { return !key_ && !open_.empty() && open_.back().value.type() == Type::kMap; }
  std::string TakeKey() { return std::exchange(key_, std::nullopt).value_or(""); }

  [[noreturn]] void Fail(const YAML::Mark& mark, std::string_view message) const {
    throw Stop({base_ + mark.pos, std::string(message)});
  }

  // As for kubectl, a tag of the user's own leaves a string.
  Type TypeOfTagged(const YAML::Mark& mark, std::string_view tag, std::string_view text) const {
    const Type type = tag.ends_with(":int") || tag.ends_with(":float") ? Type::kNumber
                      : tag.ends_with(":bool")                         ? Type::kBool
                      : tag.ends_with(":null")                         ? Type::kNull
                                                                       : Type::kString;
    if (type != Type::kString && type != TypeOfPlainScalar(text))
      Fail(mark, "this value is not of the type that its tag gives");
    return type;
  }

  void Scalar(const YAML::Mark& mark, YAML::anchor_t anchor, Type type, std::string_view text) {
    const size_t offset = Offset(mark);
    if (ExpectsKey()) {
      if (type == Type::kNull) Fail(mark, "a key must not be empty or null");
      key_ = AsKey(type, text);
      key_offset_ = offset;
      open_.back().merges |= text == kMergeKey && From(mark).starts_with(kMergeKey);
    } else if (!open_.empty() || type != Type::kNull) {
      const Value added = tree_.Add(TakeKey(), type, text, offset);
      if (open_.empty()) last_document_ = added;
    }
    if (anchor != YAML::NullAnchor) anchored_[anchor] = {anchors_.Add({}, type, text), 0};
  }

  void BeginContainer(const YAML::Mark& mark, size_t height) {
    if (ExpectsKey()) {
      const bool braces = mark.pos > 0 && text_.substr(mark.pos - 1).starts_with("{{");
      if (braces) Fail(mark, kTemplateMessage);
      // yaml-cpp takes a bracket that is open at the end for the start of a key.
      if (open_.back().offset == base_ + mark.pos && HasOpenBracket(From(mark)))
        Fail(mark, "this bracket is never closed: is the file cut off?");
      Fail(mark, "a key must be a string, not a list or a map");
    }
    if (open_.size() + height > kMaxDepth) throw Stop(TooDeep(base_ + mark.pos));
    for (size_t up = 0; up < open_.size(); ++up) {
      size_t& known = open_[open_.size() - 1 - up].height;
      known = std::max(known, height + up + 1);
    }
  }

  void Open(const YAML::Mark& mark, YAML::anchor_t anchor, Type type) {
    BeginContainer(mark, 1);
    const size_t offset = Offset(mark);
    open_.push_back({tree_.Open(TakeKey(), type, offset), anchor, offset});
  }

  void Close() {
    tree_.Close();
    Container& closed = open_.back();
    if (closed.merges) ResolveMerges(closed);
    if (closed.anchor != YAML::NullAnchor) {
      anchored_[closed.anchor] = {Expand(anchors_, {}, closed.value), closed.height};
    }
    if (open_.size() == 1) last_document_ = closed.value;
    open_.pop_back();
  }

  void ResolveMerges(Container& map) {
    Tree aside;
    const Value written = Expand(aside, map.value.key(), map.value);
    tree_.Drop(map.value);
    map.value = tree_.OpenLike(written.key(), written);
    if (!CopyMerged(written, tree_)) throw Stop({map.offset, "`<<` must be given a map, or a list of maps"});
    tree_.Close();
  }

  Value Expand(Tree& into, std::string_view key, Value value) {
    const size_t before = into.bytes();
    const Value copy = into.Copy(key, value);
    Charge(into.bytes() - before);
    return copy;
  }

  void Charge(size_t bytes) {
    reading_.expanded_bytes += bytes;
    if (reading_.expanded_bytes <= kMaxExpandedBytes) return;
    throw Stop({open_.back().offset,
                fmt::format("aliases expand to more than {} MiB", kMaxExpandedBytes >> 20), true});
  }

  std::string_view text_;
  size_t base_;
  Tree& tree_;
  Reading& reading_;
  size_t told_ = 0;
  int last_start_ = -1;
  std::optional<size_t> last_quote_;
  Value last_document_;
  std::vector<Container> open_;
  std::optional<std::string> key_;
  size_t key_offset_ = 0;
  Tree anchors_;
  std::map<YAML::anchor_t, Anchored> anchored_;
};

// Has a parser of its own, so that an error costs only this stretch.
std::optional<SyntaxError> ReadStretch(std::string_view text, size_t base, Tree& tree, Reading& reading) {
  const auto placed = [&](SyntaxError error) {
    error.offset += base;
    return error;
  };
  for (const auto find : {FindOtherOutput, FindControlCharacter, FindRunawayBrackets}) {
    if (const auto error = find(text)) return placed(*error);
  }
  std::optional<SyntaxError> error;
  Handler handler(text, base, tree, reading);
  try {
    // kubectl ends the last line too, and needs no space between a separator and its comment.
    std::string lines = WithoutByteOrderMarks(text).append(text.ends_with('\n') ? "" : "\n");
    if (lines.starts_with("---#")) std::fill(lines.begin() + 3, std::ranges::find(lines, '\n'), ' ');
    std::istringstream stream(std::move(lines));
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(handler)) {
    }
  } catch (const Stop& stop) {
    error = stop.error;
  } catch (const YAML::Exception& exception) {
    error = placed(Describe(text, std::max(exception.mark.pos, 0), exception.msg, handler.last_quote()));
  }
  handler.DropUnfinished();
  handler.TellReadUpTo(text.size());
  return error;
}

// Whole documents.
struct Batch {
  size_t begin;
  size_t end;
  std::vector<SyntaxError> errors;

  void Read(std::string_view text, Tree& tree, Reading& reading) {
    for (size_t base = begin, next = 0; base < end; base = next) {
      next = NextDocument(text, base);
      if (auto error = ReadStretch(text.substr(base, next - base), base, tree, reading))
        errors.push_back(*std::move(error));
    }
  }
};

std::vector<Batch> CutIntoBatches(std::string_view text) {
  constexpr size_t kBatchBytes = size_t{64} << 10;
  std::vector<Batch> batches;
  for (size_t begin = 0; begin < text.size(); begin = batches.back().end)
    batches.push_back({begin, NextDocument(text, begin + kBatchBytes)});
  return batches;
}

}  // namespace

std::vector<SyntaxError> ReadYaml(std::string_view text, Tree& tree, const ForEach& for_each,
                                  const OnYamlRead& on_read) {
  Reading reading{on_read};
  if (std::vector<Batch> batches = CutIntoBatches(text); batches.size() > 1) {
    std::deque<Tree> parts(batches.size());
    for_each(batches.size(), [&](size_t i) { batches[i].Read(text, parts[i], reading); });
    // Which documents pass the limit must not depend on the threads' luck, so then they are read in order.
    if (reading.expanded_bytes.exchange(0) <= kMaxExpandedBytes) {
      std::vector<SyntaxError> errors;
      for (const Batch& batch : batches) {
        tree.Append(parts.front());
        parts.pop_front();
        errors.insert(errors.end(), batch.errors.begin(), batch.errors.end());
      }
      return errors;
    }
  }
  Batch all{0, text.size()};
  all.Read(text, tree, reading);
  return all.errors;
}

}  // namespace schedlab::document
