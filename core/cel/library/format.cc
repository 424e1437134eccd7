#include "cel/library/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cel/text.h"
#include "document/go_notation.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

constexpr uint32_t SetOf(auto... kinds) { return ((1U << static_cast<int>(kinds)) | ...); }

struct Verb {
  std::string_view letters;
  uint32_t kinds;
  std::string_view rule;

  bool Takes(Kind kind) const { return (kinds & SetOf(kind)) != 0; }
  std::string Refusal(std::string_view type) const { return fmt::format("{}, was given {}", rule, type); }
};

constexpr uint32_t kIntegers = SetOf(Kind::kInt, Kind::kUint);
constexpr auto kVerbs = std::to_array<Verb>({
    {"s", SetOf(Kind::kOptional) - 1,
     "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, "
     "and "
     "timestamps"},
    {"d", kIntegers, "decimal clause can only be used on integers"},
    {"f", SetOf(Kind::kDouble, Kind::kString), "fixed-point clause can only be used on doubles"},
    {"e", SetOf(Kind::kDouble, Kind::kString), "scientific clause can only be used on doubles"},
    {"b", kIntegers | SetOf(Kind::kBool), "only integers and bools can be formatted as binary"},
    {"xX", kIntegers | SetOf(Kind::kString, Kind::kBytes),
     "only integers, byte buffers, and strings can be formatted as hex"},
    {"o", kIntegers, "octal clause can only be used on integers"},
});

// Plain text, and then a clause, unless the format has ended.
struct Piece {
  std::string text;
  const Verb* verb = nullptr;
  char letter = 0;
  uint64_t precision = 6;
  std::string problem;
};

Piece TakePiece(std::string_view& format) {
  Piece piece;
  for (;; format.remove_prefix(1), piece.text += '%') {
    const bool has_clause = document::Has(format, "%");
    piece.text += document::Take(format, '%');
    if (!has_clause) return piece;
    if (!format.starts_with('%')) break;
  }
  std::optional<uint64_t> precision = piece.precision;
  if (!document::TakeWhile(format, ".", 1).empty())
    precision = ParseUint(document::TakeWhile(format, document::kDigits));
  const std::string_view letter = format.substr(0, SizeOfCharacters(format, 1));
  format.remove_prefix(letter.size());
  const auto verb =
      std::ranges::find_if(kVerbs, [&](const Verb& one) { return document::Has(one.letters, letter); });
  if (letter.empty()) {
    piece.problem = "unexpected end of string";
  } else if (!precision) {
    piece.problem = "could not parse formatting clause: error while parsing precision";
  } else if (verb == kVerbs.end()) {
    piece.problem =
        fmt::format("could not parse formatting clause: unrecognized formatting clause \"{}\"", letter);
  } else {
    piece = {std::move(piece.text), &*verb, letter[0], *precision};
  }
  return piece;
}

// 1,234.500
std::string WithThousands(double number, uint64_t precision) {
  std::string text = fmt::format("{:.{}f}", std::abs(number), precision);
  for (size_t at = std::min(text.find('.'), text.size()); at > 3;) text.insert(at -= 3, ",");
  return number < 0 ? "-" + text : text;
}

// 1.234500×10⁰³
std::string WithPowerOfTen(double number) {
  const std::string plain = fmt::format("{:e}", number == 0 ? 0 : number);
  std::string text = plain.substr(0, plain.find('e')) + "×10";
  for (const char c : plain.substr(plain.find('e') + 1)) {
    constexpr std::u16string_view kRaised = u"⁰¹²³⁴⁵⁶⁷⁸⁹";
    if (c != '+') AppendCharacter(c == '-' ? u'⁻' : kRaised[c - '0'], text);
  }
  return text;
}

// Each method gives what is wrong, or an empty string.
class Formatter {
 public:
  explicit Formatter(Context& context) : context_(context) {}

  std::string& text() { return text_; }

  std::string Write(const Piece& piece, Value value) {
    if (!piece.verb->Takes(value.kind())) return piece.verb->Refusal(value.type_name());
    if (piece.letter == 's') return WriteWhole(value);
    if (piece.letter == 'f' || piece.letter == 'e') return WriteReal(piece, value);
    if (value.kind() == Kind::kString || value.kind() == Kind::kBytes) {
      for (const char c : value.text()) WriteDigits(static_cast<uint8_t>(c), piece.letter, 2);
    } else {
      const bool is_negative = value.kind() == Kind::kInt && value.integer() < 0;
      if (is_negative) text_ += '-';
      WriteDigits(is_negative ? 0 - value.natural() : value.natural(), piece.letter, 1);
    }
    return {};
  }

 private:
  void WriteDigits(uint64_t number, char letter, int width) {
    text_ += fmt::format(fmt::runtime(fmt::format("{{:0{}{}}}", width, letter)), number);
  }

  std::string WriteReal(const Piece& piece, Value value) {
    const bool is_text = value.kind() == Kind::kString;
    if (is_text && !document::IsOneOf(value.text(), "NaN Infinity -Infinity"))
      return piece.verb->Refusal("string");
    if (piece.precision > 1000) return "schedlab allows a precision of at most 1000";
    const double number = is_text ? *ParseDouble(value.text()) : value.real();
    const std::string text = std::isnan(number)    ? "NaN"
                             : std::isinf(number)  ? (number < 0 ? "-∞" : "∞")
                             : piece.letter == 'f' ? WithThousands(number, piece.precision)
                                                   : WithPowerOfTen(number);
    // cel-go passes the precision of %e on as a width.
    if (piece.letter == 'e')
      text_.append(piece.precision - std::min<uint64_t>(piece.precision, CountCharacters(text)), ' ');
    text_ += text;
    return {};
  }

  std::string WriteWhole(Value value) {
    if (value.kind() == Kind::kList || value.kind() == Kind::kMap) return WriteElements(value);
    if (value.kind() != Kind::kBytes) {
      text_ += ShowBare(value, context_);
    } else if (SizeOfValidUtf8(value.text()) == value.text().size()) {
      text_ += value.text();
    } else {
      return "invalid UTF-8 in bytes, cannot convert to string";
    }
    return {};
  }

  std::string WriteElement(Value value) {
    if (!kVerbs[0].Takes(value.kind()))
      return fmt::format("no formatting function for {}", value.type_name());
    if (value.kind() == Kind::kDouble) {
      text_ += std::isfinite(value.real()) ? fmt::format("{:f}", value.real())
                                           : document::Quote(Show(value, context_));
    } else if (value.kind() == Kind::kDuration || value.kind() == Kind::kTimestamp) {
      text_ += fmt::format("{}(\"{}\")", value.kind() == Kind::kDuration ? "duration" : "timestamp",
                           Show(value, context_));
    } else if (value.kind() == Kind::kString ||
               (value.kind() == Kind::kBytes && SizeOfValidUtf8(value.text()) == value.text().size())) {
      text_ += Show(value, context_);
    } else {
      return WriteWhole(value);
    }
    return {};
  }

  // A map is in the order of its keys as they are written.
  std::string WriteElements(Value all) {
    const bool is_map = all.kind() == Kind::kMap;
    const auto elements = is_map ? all.map().Keys(context_) : all.list();
    std::vector<std::pair<std::string, size_t>> keys;
    for (size_t i = 0; is_map && i < elements.size() && context_.Work(16); ++i) {
      const Kind kind = elements[i].kind();
      if (kind == Kind::kDouble || kind == Kind::kNull || kind > Kind::kString) {
        return fmt::format("no formatting function for map key of type {}", elements[i].type_name());
      }
      keys.emplace_back(Show(elements[i], context_), i);
    }
    std::ranges::sort(keys);
    text_ += is_map ? '{' : '[';
    for (size_t i = 0; i < elements.size() && context_.Work(1) && context_.HasRoomFor(text_.size()); ++i) {
      if (i > 0) text_ += ", ";
      if (is_map) text_ += keys[i].first + ":";
      const Value value =
          is_map ? all.map().Find(elements[keys[i].second], context_).value_or(Value()) : elements[i];
      if (std::string problem = WriteElement(value); !problem.empty()) return problem;
    }
    text_ += is_map ? '}' : ']';
    return {};
  }

  Context& context_;
  std::string text_;
};

// The first node that the verb cannot take.
const Node* FindUnfit(const Verb& verb, const Node& node) {
  if (node.type->kind != Kind::kDyn && !verb.Takes(node.type->kind)) return &node;
  if (node.form != Form::kList && node.form != Form::kMap) return nullptr;
  for (const Node* element : node.operands) {
    if (const Node* unfit = FindUnfit(verb, *element)) return unfit;
  }
  return nullptr;
}

}  // namespace

Value Format(const Call& call) {
  Formatter formatter(call.context);
  std::string_view format = call.text(0);
  for (size_t index = 0; call.context.HasRoomFor(formatter.text().size()); ++index) {
    const Piece piece = TakePiece(format);
    formatter.text() += piece.text;
    if (!piece.problem.empty()) return call.context.Fail(piece.problem);
    if (piece.verb == nullptr) break;
    if (index >= call[1].list().size()) return call.context.Fail(fmt::format("index {} out of range", index));
    const std::string problem = formatter.Write(piece, call[1].list()[index]);
    if (!problem.empty()) return call.context.Fail("error during formatting: " + problem);
  }
  return call.context.String(formatter.text());
}

void CheckFormat(const Node& call, Tree& tree) {
  if (call.operands[0]->form != Form::kConstant || call.operands[1]->form != Form::kList) return;
  std::string_view format = call.operands[0]->constant.text();
  const std::vector<Node*>& arguments = call.operands[1]->operands;
  size_t index = 0;
  for (Piece piece; piece = TakePiece(format), piece.verb != nullptr || !piece.problem.empty(); ++index) {
    if (!piece.problem.empty()) return tree.Report(call, piece.problem);
    if (index == arguments.size()) return tree.Report(call, fmt::format("index {} out of range", index));
    if (const Node* unfit = FindUnfit(*piece.verb, *arguments[index])) {
      return tree.Report(*unfit, "error during formatting: " + piece.verb->Refusal(unfit->type->name));
    }
  }
  if (index < arguments.size()) {
    tree.Report(call, fmt::format("too many arguments supplied to string.format (expected {}, got {})", index,
                                  arguments.size()));
  }
}

}  // namespace schedlab::cel
