#include "prognosa/deployment/worklist.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/deployment/cautious_risks.h"
#include "prognosa/explanation/profiling.h"
#include "prognosa/explanation/reasons.h"

namespace prognosa {
namespace {

enum class Fate : std::uint8_t { listed, over_cap, unscored, below, skipped, died, not_yet };
constexpr std::array fate_names{"listed",  "over_cap", "unscored",         "below_threshold",
                                "skipped", "died",     "before_index_date"};
constexpr std::array fate_texts{"",           "is over the cap", "could not be scored",       "is under the threshold",
                                "is skipped", "has died",        "is before their index date"};

std::size_t place_of(Fate fate) { return static_cast<std::size_t>(fate); }

class ListMaker {
 public:
  ListMaker(const DeployedModel& model, const Cohort& cohort, const WorklistPlan& plan)
      : model_(model),
        cohort_(cohort),
        plan_(plan),
        risks_(cohort.size()),
        previous_(cohort.size(), missing),
        reasons_(cohort.size()) {}

  Worklist make(const Context& context) {
    score();
    for (const RosterEntry& entry : plan_.roster) lines_.push_back({&entry, fate_of(entry)});
    order_and_cap();
    find_previous_risks();
    find_reasons();
    Worklist list{.kept = {plan_.date, plan_.horizon, plan_.threshold, digest_of(model_.model->to_json().dump())}};
    add_tables(list.results);
    for (Row patient = 0; patient < cohort_.size(); ++patient) {
      if (is_living(patient)) list.kept.patients[cohort_.ids[patient]].risk = risks_[patient].risk;
    }
    for (const Line& line : lines_) {
      if (line.fate == Fate::listed) list.kept.patients[line.entry->id].was_shown = true;
    }
    list.named = points_of(patients_up_to(Fate::unscored));
    if (plan_.previous && plan_.previous->model != list.kept.model)
      context.warn("the previous list came from another model, so a change may be the model's and not the patient's.");
    if (plan_.previous) list.results.tables.push_back(left_table(list.kept));
    return list;
  }

 private:
  struct Line {
    const RosterEntry* entry;
    Fate fate;
  };

  double time_of(Row patient) const { return plan_.date - cohort_.index_date[patient]; }

  /// A death with no time is a death all the same.
  bool has_died(Row patient) const {
    return cohort_.event[patient] == 1 && !(cohort_.time[patient] > time_of(patient));
  }
  bool is_living(Row patient) const { return time_of(patient) >= 0 && !has_died(patient); }
  double risk_of(const RosterEntry& entry) const { return entry.patient ? risks_[*entry.patient].risk : missing; }

  Points points_of(std::vector<Row> patients, double days_ago = 0) const {
    Points points{std::move(patients), {}};
    for (const Row patient : points.patient) points.at.push_back(time_of(patient) - days_ago);
    return points;
  }

  /// Those who have a time, and whose fate is this or an earlier one.
  std::vector<Row> patients_up_to(Fate last) const {
    std::set<Row> patients;
    for (const Line& line : lines_) {
      if (line.fate <= last && line.entry->patient && is_living(*line.entry->patient))
        patients.insert(*line.entry->patient);
    }
    return {patients.begin(), patients.end()};
  }

  std::vector<CautiousRisk> risks_at(const Points& points) const {
    return points.size() == 0 ? std::vector<CautiousRisk>() : cautious_risks(model_, cohort_, points, plan_);
  }

  void score() {
    const Points living = points_of(rows_where(cohort_.size(), [&](Row patient) { return is_living(patient); }));
    if (living.size() == 0)
      refuse("nobody in {} is alive and past their index date on {}. Check --date.", cohort_.file,
             format_date(plan_.date));
    std::vector<CautiousRisk> risks = risks_at(living);
    if (std::ranges::all_of(risks, is_missing, &CautiousRisk::risk))
      refuse("nobody can be scored, so there is no list. The first patient's note is: {}.{}", risks.front().note,
             model_.traits.updates() ? "" : " Fit the model with --at, so that it updates.");
    for (std::size_t i = 0; i < risks.size(); ++i) risks_[living.patient[i]] = std::move(risks[i]);
  }

  Fate fate_of(const RosterEntry& entry) const {
    if (entry.patient && has_died(*entry.patient)) return Fate::died;
    if (plan_.skipped.contains(entry.id)) return Fate::skipped;
    if (entry.patient && time_of(*entry.patient) < 0 && is_missing(entry.appointment)) return Fate::not_yet;
    if (is_missing(risk_of(entry))) return Fate::unscored;
    return risk_of(entry) >= plan_.threshold ? Fate::listed : Fate::below;
  }

  void order_and_cap() {
    std::ranges::stable_sort(lines_, {}, [&](const Line& line) {
      return std::pair<std::string_view, double>(line.entry->clinician, -std::fmax(risk_of(*line.entry), 0));
    });
    std::map<std::string_view, std::size_t> shown;
    for (Line& line : lines_) {
      if (line.fate == Fate::listed && ++shown[line.entry->clinician] > plan_.cap) line.fate = Fate::over_cap;
    }
  }

  void find_previous_risks() {
    std::vector<Row> patients = patients_up_to(Fate::unscored);
    if (plan_.previous) {
      for (const Row patient : patients) previous_[patient] = earlier(cohort_.ids[patient]).risk;
      return;
    }
    std::erase_if(patients, [&](Row patient) { return time_of(patient) < days_per_week; });
    const std::vector<CautiousRisk> risks = risks_at(points_of(patients, days_per_week));
    for (std::size_t i = 0; i < patients.size(); ++i) previous_[patients[i]] = risks[i].risk;
  }

  SavedList::Entry earlier(const std::string& id) const {
    if (!plan_.previous) return {};
    const auto found = plan_.previous->patients.find(id);
    return found == plan_.previous->patients.end() ? SavedList::Entry() : found->second;
  }

  void find_reasons() {
    const Points points = points_of(patients_up_to(Fate::over_cap));
    const Profile profile =
        model_.profile.times.empty() ? profile_of(model_.model, cohort_, all_rows(cohort_.size())) : model_.profile;
    const auto reasons = reasons_for(model_.model, profile, cohort_, points, plan_.horizon, plan_.freshness);
    for (std::size_t i = 0; i < points.size(); ++i) reasons_[points.patient[i]] = main_reasons(reasons[i]);
  }

  static Cells key_of(const RosterEntry& entry) {
    Cells key{{"patient_id", entry.id}};
    if (!entry.clinician.empty()) key.insert(key.begin(), {"clinician", entry.clinician});
    if (!is_missing(entry.appointment)) key.emplace_back("appointment", format_date(entry.appointment));
    return key;
  }

  static Cell text_or_none(std::string_view column, const std::string& text) {
    return text.empty() ? Cell(column, missing) : Cell(column, text);
  }

  Cells listed_cells(Row patient) const {
    const CautiousRisk& now = risks_[patient];
    const bool was_there =
        plan_.previous ? earlier(cohort_.ids[patient]).was_shown : previous_[patient] >= plan_.threshold;
    return {{"risk", now.risk},
            {"lower", now.lower},
            {"upper", now.upper},
            {"previous_risk", previous_[patient]},
            {"change", now.risk - previous_[patient]},
            {"status", was_there ? "continuing" : "new"},
            text_or_none("reasons", reasons_[patient]),
            text_or_none("note", now.note)};
  }

  Cells unscored_cells(std::optional<Row> patient) const {
    if (!patient) return {{"previous_risk", missing}, {"note", "the patient is not in the cohort"}};
    std::string_view note = time_of(*patient) < 0 ? "the index date is yet to come" : "there is no index date";
    if (is_living(*patient)) note = risks_[*patient].note;
    return {{"previous_risk", previous_[*patient]}, {"note", note}};
  }

  void add_tables(Results& results) const {
    std::array<std::size_t, fate_names.size()> counts{};
    std::array tables{Table("worklist", {"patient_id", "risk"}), Table("over_cap", {"patient_id", "risk"}),
                      Table("unscored", {"patient_id", "note"})};
    for (const Line& line : lines_) {
      if (counts.at(place_of(line.fate))++ == 0 && line.fate <= Fate::unscored)
        tables.at(place_of(line.fate)).columns.clear();
      const std::optional<Row> patient = line.entry->patient;
      if (line.fate <= Fate::unscored)
        tables.at(place_of(line.fate))
            .add_row(key_of(*line.entry),
                     line.fate != Fate::unscored && patient ? listed_cells(*patient) : unscored_cells(patient));
    }
    Cells summary{{"date", format_date(plan_.date)},
                  {"horizon", plan_.horizon},
                  {"threshold", plan_.threshold},
                  {"since", format_date(plan_.previous ? plan_.previous->date : plan_.date - days_per_week)}};
    for (std::size_t fate = 0; fate < counts.size(); ++fate) summary.emplace_back(fate_names.at(fate), counts.at(fate));
    results.table("summary").add_row(summary);
    std::ranges::move(tables, std::back_inserter(results.tables));
  }

  /// Who was shown last time and is not now, and why.
  Table left_table(const SavedList& now) const {
    std::map<std::string_view, std::string_view> why;
    for (Row patient = 0; patient < cohort_.size(); ++patient)
      why[cohort_.ids[patient]] = has_died(patient) ? fate_texts.at(place_of(Fate::died)) : "has no appointment";
    for (const Line& line : lines_) why[line.entry->id] = fate_texts.at(place_of(line.fate));
    Table table("left", {"patient_id", "previous_risk", "risk", "note"});
    for (const auto& [id, before] : plan_.previous.value_or(SavedList()).patients) {
      const SavedList::Entry entry = now.patients.contains(id) ? now.patients.at(id) : SavedList::Entry();
      if (before.was_shown && !entry.was_shown)
        table.add_row(
            {{"patient_id", id},
             {"previous_risk", before.risk},
             {"risk", entry.risk},
             {"note", fmt::format("the patient {}", why.contains(id) ? why.at(id) : "is no longer in the cohort")}});
    }
    return table;
  }

  const DeployedModel& model_;
  const Cohort& cohort_;
  const WorklistPlan& plan_;
  std::vector<CautiousRisk> risks_;  ///< By patient, like the next two.
  std::vector<double> previous_;
  std::vector<std::string> reasons_;
  std::vector<Line> lines_;
};

}  // namespace

Worklist make_worklist(const DeployedModel& model, const Cohort& cohort, const WorklistPlan& plan,
                       const Context& context) {
  return ListMaker(model, cohort, plan).make(context);
}

}  // namespace prognosa
