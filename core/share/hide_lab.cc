// What a Hider makes of Loads, their traces, and Experiments.
#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/trace.h"
#include "document/text.h"
#include "share/hider.h"
#include "simulation/input.h"

namespace schedlab::share {
namespace {

void AddAnnotationReaders(document::Value value, std::vector<std::string_view>& texts) {
  if (document::Has(value.text(), "annotations")) texts.push_back(value.text());
  for (const document::Value child : value) AddAnnotationReaders(child, texts);
}

}  // namespace

void Hider::ExpectRules() {
  for (const auto& manifest : input_->manifests) {
    for (const document::Value one : manifest->stand_ins) AddAnnotationReaders(one, annotation_readers_);
    for (const document::Value one : manifest->experiments) AddAnnotationReaders(one, annotation_readers_);
  }
}

bool Hider::IsReadByRule(std::string_view annotation) const {
  return std::ranges::any_of(annotation_readers_, [&](std::string_view text) {
    return document::Has(text, fmt::format("'{}'", annotation)) ||
           document::Has(text, fmt::format("\"{}\"", annotation)) ||
           document::Has(text, fmt::format("annotations.{}", annotation));
  });
}

std::optional<std::string> Hider::HideLabText(std::string_view text, std::string_view form) {
  if (form == "column") return api::IsColumnName(text) ? names_.Replace(text) : Token(text);
  if (form == "spread") return HideText(text, "duration");
  if (form == "fieldPath") return HideFieldPath(text);
  if (form == "sweptObject") return HideText(text, document::Has(text, "/") ? "reference" : "word");
  if (form == "setting") {
    const auto has_form = [&](std::string_view name) { return api::FindForm(name)(text); };
    if (std::ranges::any_of(std::array{"duration", "rate", "keyword"}, has_form)) return std::string(text);
    return api::IsLabelValue(text) && !document::Has(text, ".") ? names_.Replace(text)
                                                                : HideRuleExpression(text);
  }
  if (form != "table") return std::nullopt;
  const auto tables = input_ != nullptr ? simulation::TablesCalled(text, input_->manifests)
                                        : std::vector<const api::Manifest*>();
  return tables.size() == 1 ? file_names_.at(tables[0]) : Token(text) + ".csv";
}

std::string Hider::HideFieldPath(std::string_view path) {
  std::string shown;
  while (!path.empty()) {
    const std::string_view fields = document::Take(path, '[');
    shown += document::MapPieces(fields, ".", [&](std::string_view name) {
      return document::IsLikeField(name) ? std::string(name) : HideText(name, "labelKey");
    });
    if (path.empty()) break;
    std::string_view inside = document::Take(path, ']');
    shown += '[';
    if (document::Has(inside, "=")) shown += HideFieldPath(document::Take(inside, '=')) + '=';
    shown += HideText(inside, "column") + ']';
  }
  return shown;
}

// Only the columns that a Load maps stay, each row on its line.
std::string Hider::HideTable(const api::Manifest& table) {
  std::vector<std::string> columns;
  std::map<std::string, std::string_view> forms;
  for (const auto& manifest : input_->manifests) {
    for (const api::Ref<api::Load>& load : manifest->loads) {
      if (!load->mapping ||
          simulation::TablesCalled(load->mapping->file, input_->manifests) != std::vector{&table})
        continue;
      std::ranges::copy_if(load->mapping->Columns(), std::back_inserter(columns),
                           [&](const auto& name) { return !api::Contains(columns, name); });
      for (const auto& [key, column] : load->mapping->labels) forms[column] = "labelValue";
      forms[load->mapping->priority_class_name] = "labelValue";
    }
  }
  const bool is_valid = std::ranges::any_of(input_->loads, [&](const auto& load) {
    return load->trace && load->trace->table == table.trees.front();
  });
  const api::TraceHeader header = api::FindHeader(table.source().text(), columns);
  std::map<size_t, const std::string*> kept;  // By place.
  for (size_t i = 0; i < columns.size(); ++i) {
    for (const size_t place : header.places[i]) kept.emplace(place, &columns[i]);
  }
  if (kept.empty()) {
    ++hidden_.objects;
    return {};
  }
  hidden_.columns += header.cells.size() - kept.size();

  std::string text;
  int line = 1;
  const auto add_row = [&](int at, const auto& cell_of) {
    text.append(static_cast<size_t>(at - std::exchange(line, at + 1)), '\n');
    for (const auto& [place, name] : kept) {
      const std::string cell = cell_of(place, *name);
      text += cell.find_first_of(",;|\t\"") == std::string::npos ? cell : document::CsvCell(cell);
      text += place == kept.rbegin()->first ? '\n' : header.separator;
    }
  };
  add_row(header.line, [&](size_t /*place*/, const std::string& name) { return HideText(name, "column"); });
  document::ReadCsv(table.source().text(), header.next, header.separator, /*strict=*/false,
                    [&](const document::CsvRow& row) {
                      add_row(std::max(row.line, line), [&](size_t place, const std::string& name) {
                        const std::string cell = place < row.cells.size() ? row.cells[place] : "";
                        const auto form = forms.find(name);
                        if (form != forms.end()) return HideText(cell, form->second);
                        return is_valid || cell.find_first_not_of("0123456789 .,:/+-TZ") == std::string::npos
                                   ? cell
                                   : HideText(cell, "duration");
                      });
                      return true;
                    });
  return text;
}

}  // namespace schedlab::share
