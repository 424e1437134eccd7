#include "document/encoder.h"

#include <cmath>

#include "document/json_writer.h"

namespace schedlab::document {
namespace {

class JsonEncoder final : public Encoder {
 public:
  explicit JsonEncoder(JsonWriter& out) : Encoder(/*declaring=*/false), out_(out) {}

 private:
  void Key(const Entry& entry) override { out_.Text(entry.key); }
  void String(std::string_view text) override { out_.Text(text); }
  void Bool(bool value) override { out_.Bool(value); }
  void Number(int64_t number) override { out_.Int64(number); }
  void Decimal(double number) override { out_.Double((std::round(number * 1e6) / 1e6) + 0.0); }
  void Word(int number, std::string_view (*name_of)(int)) override { out_.Text(name_of(number)); }
  void Any(Value value) override { WriteValue(value, out_); }
  void Begin(Container container, const std::type_info* /*type*/) override {
    open_.emplace_back(container) == Container::kList ? out_.StartArray() : out_.StartObject();
  }
  void End() override {
    open_.back() == Container::kList ? out_.EndArray() : out_.EndObject();
    open_.pop_back();
  }

  JsonWriter& out_;
  std::vector<Container> open_;
};

}  // namespace

void Encoder::PutAs(std::string_view key, std::string_view text, std::string_view type) {
  Key({.key = key, .type = type});
  String(text);
}

void Encoder::PutKind(std::string_view kind) {
  PutAs("apiVersion", "schedlab/v1", R"("schedlab/v1")");
  PutAs("kind", kind, '"' + std::string(kind) + '"');
}

void Encoder::PutList(std::string_view key, const std::function<void()>& write_elements) {
  Key({key});
  Begin(Container::kList);
  write_elements();
  End();
}

std::string EncodeJson(const std::function<void(Encoder&)>& write, size_t expected_bytes) {
  JsonWriter json;
  json.Reserve(expected_bytes);
  JsonEncoder encoder(json);
  write(encoder);
  return json.Take();
}

std::string JsonObject(const std::function<void(Encoder&)>& put) {
  return EncodeJson([&](Encoder& out) { out.Write([&] { put(out); }); });
}

}  // namespace schedlab::document

namespace schedlab {

void Encode(document::Encoder& out, const Position& position) {
  out.PutUnlessEmpty("file", position.file, "Absent where there is no place in the input to name.");
  out.PutUnlessEmpty("line", position.line, "From 1.");
  out.PutUnlessEmpty("column", position.column, "From 1, in Unicode code points.");
}

void Encode(document::Encoder& out, const Diagnostic& diagnostic) {
  out.Put("severity", diagnostic.severity);
  out.Put("code", diagnostic.code);
  out.Put("message", diagnostic.message);
  out.PutUnlessEmpty("field", diagnostic.field);
  Encode(out, diagnostic.position);
  out.PutUnlessEmpty("endLine", diagnostic.end_line, "Only for a fault inside an expression.");
  out.PutUnlessEmpty("endColumn", diagnostic.end_column, "The end is not part of the range.");
}

void Encode(document::Encoder& out, const TextEdit& edit) {
  out.Put("file", edit.start.file);
  out.Put("line", edit.start.line);
  out.Put("column", edit.start.column);
  out.Put("endLine", edit.end.line);
  out.Put("endColumn", edit.end.column, "The end is not part of the range.");
  out.Put("text", edit.text, "What takes the place of that range of the file, as the run had it.");
}

}  // namespace schedlab
