#include "prognosa/cohort/leaks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace prognosa {
namespace {

constexpr std::size_t most_patients = 2000;
constexpr std::size_t fewest_patients = 20;  // in each class, so that chance alone cannot do it
constexpr double plain_agreement = 0.99;
constexpr double suspect_agreement = 0.9;
constexpr double suspect_of_dead = 0.7;

/// Of the living, and of the dead.
using Classes = std::array<std::vector<Row>, 2>;

/// Youden's index of the best rule that tells the classes from a patient's group. It also finds a group of over
/// `fewest_patients` whose deaths are too many for chance, and in which nobody lived.
struct Separation {
  double index = 0;
  std::int32_t fatal_group = no_level;

  template <class GroupOf>
  Separation(const Classes& classes, std::size_t groups, GroupOf group_of) {
    std::vector<std::array<double, 2>> counts(groups);
    for (const std::size_t died : {0, 1}) {
      for (const Row patient : classes.at(died)) ++counts[group_of(patient)].at(died);
    }
    const auto living = static_cast<double>(classes[0].size());
    const auto dead = static_cast<double>(classes[1].size());
    for (std::size_t group = 0; group < groups; ++group) {
      index += std::max(0.0, counts[group][1] / dead - counts[group][0] / living);
      if (counts[group][0] == 0 && counts[group][1] >= fewest_patients &&
          std::pow(dead / (dead + living), counts[group][1]) < 1e-9)
        fatal_group = static_cast<std::int32_t>(group);
    }
  }
};

/// Pairs of patients that `x` and `y` put in the same or the opposite order. A few for each patient stand for all.
struct Agreement {
  double alike = 0;
  double opposite = 0;
  double tied = 0;  ///< In `x` alone.

  template <class X, class Y>
  Agreement(std::span<const Row> first, std::span<const Row> second, X x, Y y) {
    constexpr std::size_t partners = 8;
    for (std::size_t i = 0; i < first.size() && !second.empty(); ++i) {
      for (std::size_t k = 1; k <= partners; ++k) {
        const Row a = first[i];
        const Row b = second[(i + k * second.size() / (partners + 1)) % second.size()];
        const double product = (x(a) - x(b)) * (y(a) - y(b));
        alike += product > 0 ? 1 : 0;
        opposite += product < 0 ? 1 : 0;
        tied += product == 0 && y(a) != y(b) ? 1 : 0;
      }
    }
  }

  /// Somers' D, without its sign.
  double strength() const { return std::abs(alike - opposite) / (alike + opposite + tied); }

  /// Rounding, as from days to years, makes ties but never turns an order round.
  bool is_exact() const {
    return tied < alike + opposite && std::abs(alike - opposite) >= plain_agreement * (alike + opposite);
  }
};

const std::vector<double>& outcome_in(const Cohort& cohort) {
  return cohort.outcome.empty() ? cohort.event : cohort.outcome;
}

class LeakSearch {
 public:
  LeakSearch(const Cohort& cohort, const Column& covariate, const Classes& sample)
      : cohort_(cohort),
        column_(covariate),
        outcome_(outcome_in(cohort)),
        cases_(cohort.outcome.empty() ? "died" : "have " + cohort.outcome_column),
        all_(sample),
        known_(sample) {
    for (std::vector<Row>& own : known_) std::erase_if(own, [&](Row patient) { return column_.missing_at(patient); });
  }

  std::optional<Leak> run() {
    if (has_enough(all_)) look_at_gaps();
    if (has_enough(known_)) column_.is_text ? look_at_levels() : look_at_order();
    if (!column_.is_text && cohort_.outcome.empty()) look_at_follow_up();
    return found_;
  }

 private:
  static bool has_enough(const Classes& classes) {
    return std::min(classes[0].size(), classes[1].size()) >= fewest_patients;
  }

  void report(bool is_plain, bool is_suspect, std::string finding) {
    if ((is_plain && !(found_ && found_->is_plain)) || (is_suspect && !found_)) found_ = {is_plain, std::move(finding)};
  }

  void look_at_gaps() {
    const Separation gaps(all_, 2, [&](Row patient) { return column_.missing_at(patient) ? 0 : 1; });
    report(gaps.index >= plain_agreement, gaps.index >= suspect_agreement,
           fmt::format("whether it has a value tells who {}", cases_));
    report(false, gaps.fatal_group == 1, fmt::format("only patients who {} have a value", cases_));
  }

  void look_at_levels() {
    if (column_.levels.size() * fewest_patients / 2 > known_[0].size() + known_[1].size()) return;
    const Separation levels(known_, column_.levels.size(), [&](Row patient) { return column_.codes[patient]; });
    report(levels.index >= plain_agreement, levels.index >= suspect_agreement,
           fmt::format("its levels tell who {}", cases_));
    if (levels.fatal_group != no_level)
      report(false, true,
             fmt::format("only patients who {} have the level '{}'", cases_, column_.levels[levels.fatal_group]));
  }

  void look_at_order() {
    const auto value_of = [&](Row patient) { return column_.numbers[patient]; };
    const Agreement order(known_[1], known_[0], value_of, [&](Row patient) { return outcome_[patient]; });

    const auto [least_living, most_living] = std::ranges::minmax(take(column_.numbers, known_[0]));
    const Separation outside(known_, 2, [&](Row patient) {
      return value_of(patient) < least_living || value_of(patient) > most_living ? 1 : 0;
    });
    const bool is_flag =
        std::ranges::all_of(known_[1], [&](Row patient) { return value_of(patient) == 0 || value_of(patient) == 1; });
    report(outside.index >= plain_agreement || (is_flag && order.strength() >= plain_agreement),
           order.strength() >= suspect_agreement, fmt::format("its values tell who {}", cases_));
    report(false, least_living == most_living && outside.fatal_group == 1,
           fmt::format("only patients who {} have a value other than {}", cases_, least_living));
  }

  void look_at_follow_up() {
    constexpr double suspect_of_living = 0.5;  // how long they were followed owes little to their health
    const auto agreement = [&](const std::vector<Row>& patients) {
      return Agreement(
          patients, patients, [&](Row patient) { return column_.numbers[patient]; },
          [&](Row patient) { return cohort_.time[patient]; });
    };
    if (known_[1].size() >= fewest_patients) {
      const Agreement dead = agreement(known_[1]);
      report(dead.is_exact(), dead.strength() >= suspect_of_dead, "it rises or falls with the time to death");
    }
    for (const Column& other : cohort_.covariates.columns) {
      if (known_[1].size() >= fewest_patients && !other.is_text && &other != &column_) look_at_difference(other);
    }
    if (known_[0].size() >= 2 * fewest_patients) {
      report(false, agreement(known_[0]).strength() >= suspect_of_living,
             "it tells how long the living were followed, as a count over all follow-up or a date of entry does");
    }
  }

  /// As the age at last contact is, less that at the index date.
  void look_at_difference(const Column& other) {
    constexpr std::size_t most_reversed = 6;  // of the first few pairs, which settle it for nearly every column
    const std::vector<Row>& dead = known_[1];
    const auto gap = [&](Row patient) { return column_.numbers[patient] - other.numbers[patient]; };
    std::size_t reversed = 0;
    for (std::size_t i = 0; i < fewest_patients; ++i) {
      const Row a = dead[i];
      const Row b = dead[dead.size() - 1 - i];
      reversed += (gap(a) - gap(b)) * (cohort_.time[a] - cohort_.time[b]) < 0 ? 1 : 0;
      if (gap(a) < 0 || reversed >= most_reversed) return;
    }
    const Agreement agreement(dead, dead, gap, [&](Row patient) { return cohort_.time[patient]; });
    if (agreement.alike + agreement.opposite < 4 * fewest_patients) return;  // the other has few values
    report(agreement.is_exact(), agreement.strength() >= suspect_of_dead,
           fmt::format("less {}, it rises with the time to death", other.name));
  }

  const Cohort& cohort_;
  const Column& column_;
  const std::vector<double>& outcome_;
  std::string cases_;
  const Classes& all_;
  Classes known_;  ///< Those with a value.
  std::optional<Leak> found_;
};

}  // namespace

LeakFinder::LeakFinder(const Cohort& cohort, std::span<const Row> patients) : cohort_(cohort) {
  const std::vector<double>& outcome = outcome_in(cohort);
  for (const Row patient : patients) {
    if (!is_missing(outcome[patient])) sample_.at(outcome[patient] == 1 ? 1 : 0).push_back(patient);
  }
  for (std::vector<Row>& own : sample_) {
    const std::size_t kept = std::min(own.size(), most_patients);
    for (std::size_t i = 0; i < kept; ++i) own[i] = own[i * own.size() / kept];
    own.resize(kept);
  }
}

std::optional<Leak> LeakFinder::find(const Column& covariate) const {
  return LeakSearch(cohort_, covariate, sample_).run();
}

}  // namespace prognosa
