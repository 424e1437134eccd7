#include "cel/parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "cel/lexer.h"
#include "cel/macros.h"
#include "cel/text.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

constexpr std::string_view kReservedWords =
    "as break const continue else for function if import let loop package namespace return var void while";

struct BinaryOperator {
  std::string_view symbol;
  std::string_view name;
  int precedence;
};
constexpr int kRelation = 1;
constexpr int kSum = 2;
constexpr int kProduct = 3;
constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({{"<", "_<_", kRelation},
                                                                 {"<=", "_<=_", kRelation},
                                                                 {">", "_>_", kRelation},
                                                                 {">=", "_>=_", kRelation},
                                                                 {"==", "_==_", kRelation},
                                                                 {"!=", "_!=_", kRelation},
                                                                 {"in", "@in", kRelation},
                                                                 {"+", "_+_", kSum},
                                                                 {"-", "_-_", kSum},
                                                                 {"*", "_*_", kProduct},
                                                                 {"/", "_/_", kProduct},
                                                                 {"%", "_%_", kProduct}});

// After an error every token is the end, so each rule returns without a check of its own.
class Parser {
 public:
  Parser(Tree& tree, const Options& options) : tree_(tree), options_(options) { Advance(); }

  Node* ParseAll() {
    Node* root = Expression();
    if (token_.sort != Sort::kEnd) Unexpected("<EOF>");
    return root;
  }

 private:
  using Sort = Token::Sort;

  // cel-go limits how often each rule of its grammar is open at once.
  class Nesting {
   public:
    Nesting(Parser& parser, int& depth) : depth_(depth) {
      if (++depth_ > kMaxDepth) {
        parser.Fail(parser.token_.span, fmt::format("expression recursion limit exceeded: {}", kMaxDepth));
      }
    }
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  void Fail(Span span, std::string message) {
    if (tree_.errors.empty()) tree_.errors.push_back({std::move(message), span, span.begin});
    token_ = {.span = {end_, end_}};
  }

  void Unexpected(std::string_view wanted) {
    const std::string_view advice = token_.text == "and"  ? ": \"and\" is written &&"
                                    : token_.text == "or" ? ": \"or\" is written ||"
                                                          : "";
    Fail(token_.span, fmt::format("Syntax error: mismatched input '{}' expecting {}{}",
                                  token_.sort == Sort::kEnd ? "<EOF>" : token_.text, wanted, advice));
  }

  void Advance() {
    end_ = token_.span.end;
    if (!tree_.errors.empty()) return Fail({}, {});
    token_ = ReadToken(tree_.text, end_);
    if (token_.sort == Sort::kBad) Fail(token_.span, token_.content);
  }

  bool Sees(std::string_view symbol) const { return token_.sort == Sort::kSymbol && token_.text == symbol; }

  bool Accept(std::string_view symbol) {
    if (!Sees(symbol)) return false;
    Advance();
    return true;
  }

  void Expect(std::string_view symbol) {
    if (!Accept(symbol)) Unexpected(fmt::format("'{}'", symbol));
  }

  std::string_view ExpectName() {
    if (token_.sort != Sort::kName) Unexpected("a name");
    const std::string_view name = token_.text;
    Advance();
    return name;
  }

  // It ends with the last token that was taken.
  Node* Make(Form form, std::string_view name, uint32_t begin, uint32_t at,
             std::vector<Node*> operands = {}) {
    Node& node = tree_.nodes.emplace_back();
    node.form = form;
    node.name = name;
    node.span = {begin, std::max(begin, end_)};
    node.at = at;
    for (const Node* operand : operands) node.height = std::max(node.height, operand->height);
    node.operands = std::move(operands);
    return &node;
  }

  // cel-go also limits the height of the tree, in which only some nodes count.
  Node* Counted(Node* node) {
    if (++node->height > kMaxDepth) Fail(node->span, "max recursion depth exceeded");
    return node;
  }

  Node* Expanded(Node* call) {
    if (!tree_.errors.empty()) return call;
    Node* expanded = ExpandMacro(*call, tree_, options_);
    expanded->height = call->height;
    if (!tree_.errors.empty()) Fail({}, {});
    return expanded;
  }

  Node* Expression() {
    const Nesting nesting(*this, expressions_);
    Node* condition = Logical(Form::kOr);
    const uint32_t at = token_.span.begin;
    if (!Accept("?")) return condition;
    Node* first = Logical(Form::kOr);
    Expect(":");
    Node* second = Expression();
    return Counted(Make(Form::kConditional, "_?_:_", condition->span.begin, at, {condition, first, second}));
  }

  Node* Logical(Form form) {
    const bool is_or = form == Form::kOr;
    std::vector<Node*> operands;
    uint32_t at = 0;
    do {
      operands.push_back(is_or ? Logical(Form::kAnd) : Binary(kRelation));
      if (operands.size() == 1) at = token_.span.begin;
    } while (Accept(is_or ? "||" : "&&"));
    if (operands.size() == 1) return operands[0];
    return Make(form, is_or ? "_||_" : "_&&_", operands[0]->span.begin, at, operands);
  }

  // Of the operators of this precedence or more. The grammar has one rule for relations, and one for the
  // rest.
  Node* Binary(int least) {
    const Nesting nesting(*this, least == kRelation ? relations_ : calculations_);
    Node* left = least == kRelation ? Binary(kSum) : Unary();
    for (;;) {
      const auto found = std::ranges::find(kBinaryOperators, token_.text, &BinaryOperator::symbol);
      if (found == kBinaryOperators.end() || found->precedence < least) return left;
      const uint32_t at = token_.span.begin;
      Advance();
      relations_ += found->precedence == kRelation ? 1 : 0;
      Node* right = Binary(found->precedence + 1);
      relations_ -= found->precedence == kRelation ? 1 : 0;
      left = Counted(Make(Form::kCall, found->name, left->span.begin, at, {left, right}));
    }
  }

  bool SeesNegativeNumber() const {
    if (!Sees("-")) return false;
    const Sort next = ReadToken(tree_.text, token_.span.end).sort;
    return next == Sort::kInt || next == Sort::kDouble;
  }

  Node* Unary() {
    const uint32_t begin = token_.span.begin;
    if (!Sees("!") && (!Sees("-") || SeesNegativeNumber())) return Member();
    const std::string_view symbol = token_.text;
    bool is_odd = false;
    while (Accept(symbol)) is_odd = !is_odd;
    Node* operand = Member();
    operand = is_odd ? Make(Form::kCall, symbol == "!" ? "!_" : "-_", begin, begin, {operand}) : operand;
    operand->span.begin = begin;
    return operand;
  }

  Node* Member() {
    Node* node = Primary();
    while (Sees("[") || Sees(".")) {
      const uint32_t begin = node->span.begin;
      const uint32_t at = token_.span.begin;
      const bool is_index = Sees("[");
      Advance();
      const bool is_optional = Accept("?");
      if (is_index) {
        Node* index = Expression();
        Expect("]");
        node = Counted(Make(Form::kIndex, is_optional ? "_[?_]" : "_[_]", begin, at, {node, index}));
      } else if (const std::string_view name = ExpectName(); is_optional || !Sees("(")) {
        node = Counted(Make(Form::kSelect, name, begin, at, {node}));
      } else {
        node = Arguments(name, begin, node);
        continue;
      }
      node->is_optional = is_optional;
    }
    return node;
  }

  Node* Arguments(std::string_view name, uint32_t begin, Node* receiver) {
    const uint32_t at = token_.span.begin;
    std::vector<Node*> operands;
    if (receiver != nullptr) operands.push_back(receiver);
    Advance();
    if (!Sees(")")) {
      do operands.push_back(Expression());
      while (Accept(","));
    }
    Expect(")");
    Node* call = Make(Form::kCall, name, begin, at, std::move(operands));
    call->is_method = receiver != nullptr;
    return Expanded(call->is_method ? Counted(call) : call);
  }

  Node* Primary() {
    const uint32_t begin = token_.span.begin;
    if (Accept("(")) {
      Node* inner = Expression();
      Expect(")");
      inner->span = {begin, std::max(begin, end_)};
      return inner;
    }
    if (Sees("[") || Sees("{")) return Aggregate(Sees("[") ? Form::kList : Form::kMap, begin);
    if (token_.sort != Sort::kName && !Sees(".")) return Literal();

    Accept(".");  // It would only tell a container's names from those outside it.
    const Span first = token_.span;
    const std::string_view name = ExpectName();
    if (const auto message = AcceptMessageName(name); !message.empty()) {
      Node* node = Aggregate(Form::kMessage, begin);
      node->name = message;
      return node;
    }
    if (document::IsOneOf(name, kReservedWords)) Fail(first, fmt::format("reserved identifier: {}", name));
    return Sees("(") ? Arguments(name, begin, nullptr) : Make(Form::kName, name, begin, first.begin);
  }

  // Takes the rest of a dotted name, if a brace follows it.
  std::string_view AcceptMessageName(std::string_view first) {
    std::string name(first);
    Token ahead = token_;
    while (ahead.text == ".") {
      ahead = ReadToken(tree_.text, ahead.span.end);
      if (ahead.sort != Sort::kName) return {};
      name.append(".").append(ahead.text);
      ahead = ReadToken(tree_.text, ahead.span.end);
    }
    if (ahead.text != "{") return {};
    token_ = ahead;
    return tree_.arena().Copy(name);
  }

  Node* Aggregate(Form form, uint32_t begin) {
    const uint32_t at = token_.span.begin;
    const std::string_view closing = form == Form::kList ? "]" : "}";
    std::vector<Node*> operands;
    Advance();
    for (bool goes_on = !Accept(","); goes_on && !Sees(closing); goes_on = Accept(",")) {
      const bool may_be_absent = Accept("?");
      if (form == Form::kMap) operands.push_back(Expression());
      if (form == Form::kMessage) ExpectName();
      if (form != Form::kList) Expect(":");
      operands.emplace_back(Expression())->may_be_absent = may_be_absent;
    }
    Expect(closing);
    return Make(form, {}, begin, at, std::move(operands));
  }

  Node* Literal() {
    const uint32_t begin = token_.span.begin;
    const bool is_negative = SeesNegativeNumber() && Accept("-");
    const std::optional<Value> value = ValueOfToken(is_negative);
    if (!value && token_.sort >= Sort::kInt) {
      const char* type = token_.sort == Sort::kInt ? "int" : token_.sort == Sort::kUint ? "uint" : "double";
      Fail({begin, token_.span.end}, fmt::format("invalid {} literal", type));
    } else if (!value) {
      Unexpected("a value");
    }
    Advance();
    Node* node = Make(Form::kConstant, {}, begin, begin);
    node->constant = value.value_or(Value());
    return node;
  }

  std::optional<Value> ValueOfToken(bool is_negative) {
    if (Sees("true") || Sees("false")) return Value::Bool(Sees("true"));
    if (Sees("null")) return Value();
    if (token_.sort == Sort::kString) return tree_.constants.String(token_.content);
    if (token_.sort == Sort::kBytes) return Value::Bytes(tree_.arena().Copy(token_.content));
    const int base = token_.text.starts_with("0x") ? 16 : 10;
    std::string digits = fmt::format("{}{}", is_negative ? "-" : "", token_.text.substr(base == 16 ? 2 : 0));
    if (token_.sort == Sort::kInt) {
      if (const auto number = ParseInt(digits, base)) return Value::Int(*number);
    } else if (token_.sort == Sort::kUint) {
      digits.pop_back();
      if (const auto number = ParseUint(digits, base)) return Value::Uint(*number);
    } else if (token_.sort == Sort::kDouble) {
      if (const auto number = ParseDouble(digits)) return Value::Double(*number);
    }
    return std::nullopt;
  }

  Tree& tree_;
  const Options& options_;
  Token token_;
  uint32_t end_ = 0;  // Of the token before it.
  int expressions_ = 0;
  int relations_ = 0;
  int calculations_ = 0;
};

}  // namespace

void Parse(Tree& tree, const Options& options) {
  const auto size = static_cast<uint32_t>(tree.text.size());
  if (size > kMaxLength) {
    tree.errors.push_back(
        {fmt::format("an expression may not be more than {} bytes", kMaxLength), {0, size}});
  } else if (const auto valid = static_cast<uint32_t>(SizeOfValidUtf8(tree.text)); valid < size) {
    tree.errors.push_back({"an expression must be UTF-8", {valid, valid + 1}, valid});
  } else {
    tree.root = Parser(tree, options).ParseAll();
  }
}

}  // namespace schedlab::cel
