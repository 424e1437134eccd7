// RapidJSON copies each string a byte at a time, so this finds the tokens itself, and leaves them where they
// are. RapidJSON resolves escapes, and words what is wrong.
#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "document/input_limits.h"
#include "document/parse.h"
#include "document/readers.h"
#include "document/text.h"
#include "document/words.h"

namespace schedlab::document {
namespace {

constexpr ptrdiff_t kPieceBytes = 128 << 10;
constexpr size_t kPiecesAtOnce = 16;
constexpr size_t kLongestSeam = 200;

// No fewer than there are. The narrow counter lets the inner loop take many bytes at once.
size_t CountValues(std::string_view text) {
  constexpr size_t kBlock = 224;
  size_t count = 2;
  for (size_t at = 0; at < text.size(); at += kBlock) {
    uint8_t found = 0;
    for (const char c : text.substr(at, kBlock))
      found += static_cast<int>(c == ',') + static_cast<int>((c | 0x20) == '{');
    count += found;
  }
  return count;
}

struct StringCatcher : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, StringCatcher> {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): RapidJSON dispatches statically.
  bool String(const char* text, size_t size, bool) const {
    out->assign(text, size);
    return true;
  }
  std::string* out;
};

// Each of its Read functions returns false at the first fault.
class Scanner {
 public:
  // With `for_each`, a long list of objects is read in pieces.
  Scanner(std::string_view text, Tree& tree, const ForEach* for_each = nullptr)
      : begin_(text.data()), at_(begin_), end_(begin_ + text.size()), tree_(tree), for_each_(for_each) {}

  bool HasMore() {
    SkipSpace();
    return at_ != end_;
  }
  bool ReadDocument() {
    document_ = {};
    return ReadValue({}, at_, 0, /*keep=*/true);
  }

  // Passes over a map that is a member. Gives the text of its own member of that key.
  std::string_view FindInMember(std::string_view wanted) {
    Token key;
    if (!ReadKey(key) || !Take('{')) return {};
    SkipSpace();
    do {
      if (!ReadKey(key)) return {};
      const bool is_wanted = key.text == wanted;
      const char* first = at_;
      if (!ReadValue({}, first, 1, /*keep=*/false)) return {};
      if (is_wanted) return {first, at_};
    } while (TakeComma());
    return {};
  }

  size_t offset() const { return at_ - begin_; }
  bool too_deep() const { return too_deep_; }
  // The list or map at the top that is being read.
  Value document() const { return document_; }

 private:
  struct Token {
    std::string_view text;
    bool in_place = true;  // Not so a string with escapes.
  };

  // Elements of a list, from a place that only looks like the start of one. It counts if the elements before
  // it turn out to end there.
  struct Piece {
    std::unique_ptr<Tree> tree;
    const char* first = nullptr;
    const char* next = nullptr;  // The start of the element after its last.
    std::optional<Tree::Room> room;
  };

  // A source's text ends with a zero.
  char Peek() const { return *at_; }
  bool Take(char wanted) {
    if (Peek() != wanted) return false;
    ++at_;
    return true;
  }
  bool HasWord(const char* at) const { return end_ - at >= 8; }

  [[gnu::always_inline]] void SkipSpace() {
    if (Peek() > ' ') return;
    const char* at = at_;
    while (at != end_ && *at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
      ++at;
      for (int spaces = 8; spaces == 8 && HasWord(at); at += spaces)
        spaces = std::countr_zero(WordAt(at) ^ (kEachByte * ' ')) / 8;
    }
    at_ = at;
  }

  // `unescaped` gets the text of a string that has escapes.
  [[gnu::always_inline]] bool ReadString(Token& token, std::string& unescaped) {
    const char* first = at_ + 1;
    for (const char* at = first; HasWord(at); at += 8) {
      const uint64_t marks = MarkSpecial(WordAt(at));
      if (marks == 0) continue;
      at += std::countr_zero(marks) / 8;
      if (*at != '"') break;
      token = {{first, static_cast<size_t>(at - first)}};
      at_ = at + 1;
      return true;
    }
    if (!ReadUnusualString(unescaped)) return false;
    token = {unescaped, false};
    return true;
  }

  [[gnu::noinline]] bool ReadUnusualString(std::string& unescaped) {
    rapidjson::MemoryStream stream(at_, end_ - at_);
    StringCatcher catcher;
    catcher.out = &unescaped;
    if (strings_.Parse<rapidjson::kParseStopWhenDoneFlag>(stream, catcher).IsError()) return false;
    at_ += stream.Tell();
    return true;
  }

  bool ReadDigits() {
    const char* first = at_;
    while (Peek() >= '0' && Peek() <= '9') ++at_;
    return at_ != first;
  }

  bool ReadNumber() {
    Take('-');
    if (!Take('0') && !ReadDigits()) return false;
    if (Take('.') && !ReadDigits()) return false;
    if (!Take('e') && !Take('E')) return true;
    if (!Take('+')) Take('-');
    return ReadDigits();
  }

  bool ReadWord(std::string_view word) {
    if (!std::string_view(at_, end_ - at_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  // `start` is where the value begins or, in a map, its key.
  [[gnu::always_inline]] bool ReadValue(Token key, const char* start, size_t depth, bool keep) {
    const char* first = at_;
    const char c = Peek();
    if (c == '{' || c == '[') return ReadContainer(Open(key, start, depth, keep), depth);
    Token value;
    Type type = Type::kString;
    if (c == '"') {
      if (!ReadString(value, text_)) return false;
    } else {
      type = c == 'n' ? Type::kNull : c == 't' || c == 'f' ? Type::kBool : Type::kNumber;
      if (!(type == Type::kNumber ? ReadNumber() : ReadWord(c == 'n' ? "null" : c == 't' ? "true" : "false")))
        return false;
      value.text = {first, static_cast<size_t>(at_ - first)};
    }
    if (keep && key.in_place && value.in_place) {
      tree_.AddInPlace(key.text, type, value.text, start - begin_);
    } else if (keep) {
      tree_.Add(key.text, type, value.text, start - begin_);
    }
    last_scalar_ = value.text;
    return true;
  }

  // Returns whether the list or map is kept.
  [[gnu::always_inline]] bool Open(Token key, const char* start, size_t depth, bool keep) {
    const Type type = *at_ == '{' ? Type::kMap : Type::kList;
    if (!keep || (type == Type::kList && key.text == "managedFields")) return false;
    const Value opened = key.in_place ? tree_.AddInPlace(key.text, type, {at_, at_}, start - begin_)
                                      : tree_.Open(key.text, type, start - begin_);
    if (depth == 0) document_ = opened;
    return true;
  }

  bool ReadContainer(bool keep, size_t depth) {
    too_deep_ = depth >= kMaxDepth;
    if (too_deep_) return false;
    const bool is_map = *at_++ == '{';
    SkipSpace();
    if (!(is_map ? ReadMembers(depth + 1, keep) : ReadElements(depth + 1, keep))) return false;
    if (keep) tree_.Close();
    return true;
  }

  [[gnu::always_inline]] bool TakeComma() {
    SkipSpace();
    if (!Take(',')) return false;
    SkipSpace();
    return true;
  }

  bool ReadElements(size_t depth, bool keep) {
    if (Take(']')) return true;
    if (depth <= 2 && keep && for_each_ != nullptr) ReadMostElements(depth);
    do {
      if (!ReadValue({}, at_, depth, keep)) return false;
    } while (TakeComma());
    return Take(']');
  }

  // Goes on to the first element that starts at `limit` or later. Returns false instead at the last element,
  // or at one that has a fault.
  [[gnu::noinline]] bool ReadElementsUpTo(const char* limit, size_t depth) {
    while (at_ < limit) {
      const char* start = at_;
      const Tree::Mark mark = tree_.mark();
      if (ReadValue({}, at_, depth, /*keep=*/true) && TakeComma()) continue;
      tree_.Rewind(mark);
      at_ = start;
      return false;
    }
    return true;
  }

  // Leaves at least the last element, and any that has a fault.
  [[gnu::noinline]] void ReadMostElements(size_t depth) {
    if (end_ - at_ < 4 * kPieceBytes || !ReadElementsUpTo(at_ + (kPieceBytes / 8), depth)) return;
    const std::string_view before(begin_, at_);
    const size_t close = before.rfind('}');
    const size_t colon = std::string_view(at_, end_).substr(0, kLongestSeam).find(':');
    if (*at_ != '{' || close + kLongestSeam < before.size() || close == kNone || colon == kNone) return;
    // From the end of one object to the first key of the next.
    const std::string_view seam(begin_ + close, at_ + colon);
    std::vector<Piece> pieces(kPiecesAtOnce);
    while (ReadPieces(pieces, seam, before.size() - close, depth)) {
    }
  }

  // An element starts `lead` bytes into the seam. Returns whether the list goes on.
  bool ReadPieces(std::vector<Piece>& pieces, std::string_view seam, size_t lead, size_t depth) {
    if (at_ < guessed_up_to_) return ReadElementsUpTo(guessed_up_to_, depth);
    const std::string_view rest(at_, end_);
    const auto start_of = [&](size_t piece) {
      const size_t from = std::min(piece * kPieceBytes, rest.size());
      const size_t found = piece > 0 ? rest.substr(from, kPieceBytes).find(seam) : kNone;
      return rest.data() + from + (found != kNone ? found + lead : 0);
    };
    (*for_each_)(pieces.size(), [&](size_t i) {
      Piece& piece = pieces[i];
      if (!piece.tree) piece.tree = tree_.Sibling();
      piece.tree->Clear();
      piece.tree->Reserve(kPieceBytes / 8, 0);
      Scanner scanner({begin_, end_}, *piece.tree);
      scanner.at_ = piece.first = start_of(i);
      scanner.ReadElementsUpTo(start_of(i + 1), depth);
      piece.next = scanner.at_;
      piece.room.reset();
    });
    guessed_up_to_ = start_of(pieces.size());
    const bool goes_on = std::ranges::all_of(pieces, [&](Piece& piece) {
      if (!ReadElementsUpTo(piece.first, depth)) return false;
      if (at_ != piece.first) return true;
      piece.room = tree_.MakeRoomFor(*piece.tree);
      at_ = piece.next;
      return true;
    });
    (*for_each_)(pieces.size(), [&](size_t i) {
      if (pieces[i].room) tree_.Fill(*pieces[i].room, *pieces[i].tree);
    });
    return goes_on && at_ != end_;
  }

  // With its colon.
  [[gnu::always_inline]] bool ReadKey(Token& key) {
    if (Peek() != '"' || !ReadString(key, key_)) return false;
    SkipSpace();
    if (!Take(':')) return false;
    SkipSpace();
    return true;
  }

  bool ReadMembers(size_t depth, bool keep) {
    if (Take('}')) return true;
    bool is_definition = false;
    do {
      const char* start = at_;
      Token key;
      if (!ReadKey(key)) return false;
      const bool is_kind = Peek() == '"' && key.text == "kind";
      const bool unread = is_definition && Peek() == '{' && (key.text == "spec" || key.text == "status");
      if (!ReadValue(key, start, depth, keep && !unread)) return false;
      if (is_kind) is_definition = last_scalar_ == "CustomResourceDefinition";
    } while (TakeComma());
    return Take('}');
  }

  const char* begin_;
  const char* at_;
  const char* end_;
  Tree& tree_;
  const ForEach* for_each_;
  const char* guessed_up_to_ = begin_;  // No text is read in pieces twice.
  Value document_;
  bool too_deep_ = false;
  std::string_view last_scalar_;
  rapidjson::Reader strings_;
  std::string key_;
  std::string text_;
};

// Of a value at `start` that is known to have a fault.
SyntaxError Explain(std::string_view text, size_t start) {
  if (text[start] == ',') return {start, "this comma is stray; remove it, or put all the values in `[ ]`"};
  constexpr unsigned kFlags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::MemoryStream stream(text.data() + start, text.size() - start);
  rapidjson::BaseReaderHandler<> ignorer;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, ignorer);
  if (start + stream.Tell() >= text.size()) return {text.size(), "the JSON ends early: is the file cut off?"};
  return {start + result.Offset(), fmt::format("invalid JSON: {}", GetParseError_En(result.Code()))};
}

}  // namespace

std::string_view UnreadManagedFields(Value metadata) {
  Tree unused;
  const std::string_view text = metadata.source_text();
  return text.empty() ? text : Scanner(text, unused).FindInMember("managedFields");
}

std::optional<SyntaxError> ReadJson(std::string_view text, Tree& tree, const ForEach& for_each) {
  // A text of nothing but commas must not claim memory that no real one of its size needs.
  tree.Reserve(std::min(CountValues(text), text.size() / 8), 0);
  Scanner scanner(text, tree, IsOneByOne(for_each) ? nullptr : &for_each);
  while (scanner.HasMore()) {
    const size_t start = scanner.offset();
    if (scanner.ReadDocument()) continue;
    if (scanner.document().exists()) tree.Drop(scanner.document());
    return scanner.too_deep() ? TooDeep(scanner.offset()) : Explain(text, start);
  }
  return std::nullopt;
}

}  // namespace schedlab::document
