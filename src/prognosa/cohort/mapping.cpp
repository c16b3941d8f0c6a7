#include "prognosa/cohort/mapping.h"

#include <map>

#include "prognosa/base/dates.h"
#include "prognosa/base/options.h"
#include "prognosa/base/toml_file.h"

namespace prognosa {
namespace {

using Handler = std::function<void(const toml::node&)>;

class MappingReader {
 public:
  explicit MappingReader(const std::string& path) : file_(path) {}

  Mapping read() const {
    Mapping mapping{.file = file_.path};
    const toml::node* section = file_.section("mapping");
    if (section == nullptr) refuse("{} has no [mapping] section. Add one, or name another file.", file_.path);
    read_keys(
        *section,
        {{"patients", [&](const toml::node& node) { mapping.patients = table_of(node, "patients"); }},
         {"measurements", for_each_item([&](const toml::node& node) {
            mapping.measurements.push_back(table_of(node, "measurements"));
          })},
         {"events", for_each_item([&](const toml::node& node) { mapping.events.push_back(table_of(node, "events")); })},
         {"names",
          for_each_entry([&](const std::string& name, const toml::node& node) { add_name(name, node, mapping); })},
         {"concepts", for_each_entry([&](const std::string& name, const toml::node& node) {
            mapping.concepts.emplace_back(name, concept_ids(node));
          })},
         {"units", for_each_item([&](const toml::node& node) { mapping.units.push_back(conversion_of(node)); })},
         {"eligibility",
          for_each_item([&](const toml::node& node) { mapping.eligibility.push_back(rule_of(node)); })}});
    return mapping;
  }

 private:
  template <class... Args>
  [[noreturn]] void fail(const toml::node& node, fmt::format_string<Args...> message, Args&&... args) const {
    refuse("{}, line {}: {}", file_.path, node.source().begin.line, fmt::format(message, std::forward<Args>(args)...));
  }

  Handler for_each_entry(const std::function<void(const std::string&, const toml::node&)>& use) const {
    return [this, use](const toml::node& node) {
      if (!node.is_table()) fail(node, "this must be one section of keys and values.");
      for (const auto& [key, item] : *node.as_table()) use(std::string(trim(key.str())), item);
    };
  }

  /// One value stands for a list of one.
  static Handler for_each_item(const Handler& use) {
    return [use](const toml::node& node) {
      if (node.is_array()) {
        std::ranges::for_each(*node.as_array(), use);
      } else {
        use(node);
      }
    };
  }

  void read_keys(const toml::node& section, const std::map<std::string, Handler>& handlers) const {
    std::vector<std::string> known;
    for (const auto& [name, handler] : handlers) known.push_back(name);
    for_each_entry([&](const std::string& key, const toml::node& node) {
      const auto handler = handlers.find(key_name(key));
      if (handler == handlers.end()) fail(node, "'{}' is not a key here.{}", key, suggest(key, known));
      handler->second(node);
    })(section);
  }

  template <class Parse>
  auto parsed(const toml::node& node, Parse parse) const {
    if (node.is_array()) fail(node, "give one value here, and not a list.");
    return file_.at(node, [&] { return parse(trim(as_typed(node))); });
  }

  Handler into(std::string& text) const {
    return [this, &text](const toml::node& node) { text = parsed(node, value::text); };
  }

  Handler into(std::vector<std::string>& texts) const {
    return for_each_item([this, &texts](const toml::node& node) { texts.push_back(parsed(node, value::text)); });
  }

  TableMapping table_of(const toml::node& section, std::string_view kind) const {
    TableMapping table;
    std::map<std::string, Handler> handlers{
        {"file", into(table.file)},
        {"sheet", into(table.sheet)},
        {"leave-out", into(table.leave_out)},
        {"columns", for_each_entry([&](const std::string& ours, const toml::node& node) {
           table.columns.emplace_back(ours, parsed(node, value::text));
         })}};
    if (kind != "patients") handlers.emplace("name", into(table.name));
    if (kind == "events") handlers.insert({{"codes", into(table.codes)}, {"prefix", into(table.prefix)}});
    read_keys(section, handlers);
    return table;
  }

  void add_name(const std::string& name, const toml::node& node, Mapping& mapping) const {
    std::vector<std::string> spellings;
    into(spellings)(node);
    for (const std::string& spelling : spellings) {
      if (const std::string other = mapping.renamed(spelling); other != spelling)
        fail(node, "'{}' would be both '{}' and '{}'. Keep one.", spelling, other, name);
    }
    mapping.names.emplace_back(name, std::move(spellings));
  }

  std::vector<std::int64_t> concept_ids(const toml::node& list) const {
    std::vector<std::int64_t> ids;
    for_each_item([&](const toml::node& node) {
      ids.push_back(parsed(node, value::whole_number(1, std::int64_t{1} << 53U)));
    })(list);
    return ids;
  }

  UnitConversion conversion_of(const toml::node& section) const {
    UnitConversion unit{.times = missing};
    read_keys(section,
              {{"name", into(unit.name)},
               {"from", into(unit.from)},
               {"to", into(unit.to)},
               {"times", [&](const toml::node& node) { unit.times = parsed(node, value::number(1e-15, 1e15)); }}});
    if (unit.name.empty() || unit.from.empty() || unit.to.empty() || is_missing(unit.times))
      fail(section, "a unit needs name, from, to and times. Add what is missing.");
    return unit;
  }

  EligibilityRule rule_of(const toml::node& section) const {
    EligibilityRule rule;
    if (section.is_string()) {
      into(rule.condition)(section);
    } else {
      read_keys(section, {{"name", into(rule.name)},
                          {"rule", into(rule.condition)},
                          {"from", [&](const toml::node& node) { rule.from = parsed(node, parse_date); }},
                          {"until", [&](const toml::node& node) { rule.until = parsed(node, parse_date); }}});
    }
    std::vector<std::string> parts;
    if (!rule.condition.empty()) parts.push_back(rule.condition);
    if (rule.from > -infinity) parts.push_back("index date from " + format_date(rule.from));
    if (rule.until < infinity) parts.push_back("index date until " + format_date(rule.until));
    if (parts.empty()) fail(section, "eligibility needs a rule, or the dates from or until. Add one.");
    if (rule.name.empty()) rule.name = join(parts, ", ");
    return rule;
  }

  TomlFile file_;
};

}  // namespace

Mapping Mapping::read(const std::string& path) { return MappingReader(path).read(); }

std::vector<std::string> Mapping::with_spellings(std::span<const std::string> ours) const {
  std::vector<std::string> all(ours.begin(), ours.end());
  for (const auto& [name, spellings] : names) {
    if (fits_any(ours, name)) all.insert(all.end(), spellings.begin(), spellings.end());
  }
  return all;
}

std::string Mapping::renamed(std::string_view name) const {
  const auto fits = [&](std::string spelling) {
    if (fits_name(spelling, name)) return true;
    std::erase_if(spelling, [](char c) { return c == '.' || c == '-'; });  // as a claim's codes lose them
    return fits_name(spelling, name);
  };
  const auto found =
      std::ranges::find_if(names, [&](const auto& entry) { return std::ranges::any_of(entry.second, fits); });
  return found == names.end() ? std::string(name) : found->first;
}

}  // namespace prognosa
