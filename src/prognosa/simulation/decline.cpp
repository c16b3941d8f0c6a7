#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/base/random.h"
#include "prognosa/simulation/simulation.h"

namespace prognosa {
namespace {

// The shares and odds ratios are those of Parikh et al. (2021).
constexpr double steady_share = 0.639;

struct Care {
  std::string_view outcome;
  double log_odds;  ///< After a sudden decline.
  double odds_ratio;
};
constexpr std::array cares{Care{"hospice", 0, 1.87}, Care{"inpatient_death", -1, 0.72}, Care{"icu_30d", -1.3, 0.74},
                           Care{"chemo_14d", -2, 0.77}};

struct Marker {
  std::string_view name;
  double usual;
  double sd;
  double drift;  ///< In standard deviations, when wholly ill.
};
constexpr std::array markers{Marker{"albumin", 3.9, 0.3, -2.5}, Marker{"haemoglobin", 12.5, 1.2, -2},
                             Marker{"ldh", 230, 35, 2.5}, Marker{"neutrophils", 60, 7, 1.5},
                             Marker{"sodium", 139, 3, 0}};

class Patient {
 public:
  Patient(std::size_t number, std::uint64_t seed) : id_(number + 1), random_(seed, Stream::simulation, number) {}

  void add_to(Results& cohort) {
    const double age = std::round(66 + 10 * normal());
    death_ = std::floor(1 + 1500 * exponential() * std::exp(-0.01 * (age - 66)));
    const double last_contact = std::floor(200 + 900 * uniform());
    time_ = std::min(death_, last_contact);
    is_steady_ = uniform() < steady_share;
    const double ecog = std::round(std::clamp(0.9 + (is_steady_ ? 0.4 : 0) + 0.8 * normal(), 0.0, 4.0));
    const auto level = [&](std::initializer_list<std::string_view> levels) {
      return levels.begin()[random_.below(levels.size())];
    };
    cohort.table("patients")
        .add_row({{"patient_id", id_},
                  {"time", time_},
                  {"event", death_ <= last_contact},
                  {"age", age},
                  {"sex", level({"female", "male"})},
                  {"stage", level({"ii", "iii", "iv", "iv"})},
                  {"insurance", level({"private", "public", "public", ""})},
                  {"ecog", uniform() < 0.3 ? missing : ecog}});
    add_visits(cohort.table("measurements"), cohort.table("events"));
    if (death_ > last_contact) return;
    add_care(ecog, cohort.table("events"));
    cohort.table("planted").add_row({{"patient_id", id_}, {"cluster", is_steady_ ? "predictable" : "unpredictable"}});
  }

 private:
  double normal() { return random_.draw(boost::random::normal_distribution()); }
  double uniform() { return random_.draw(boost::random::uniform_01()); }
  double exponential() { return random_.draw(boost::random::exponential_distribution()); }

  /// From 0 when well to about 1 at death.
  double illness(double day) const {
    return is_steady_ ? 1 / (1 + std::exp((death_ - day - 190) / 60)) : std::exp((day - death_) / 15);
  }

  void add_event(std::string_view name, double day, Table& events) const {
    events.add_row({{"patient_id", id_}, {"time", std::max(0.0, day)}, {"name", name}});
  }

  void add_visits(Table& measurements, Table& events) {
    std::array<double, markers.size()> own{};
    for (double& level : own) level = 0.5 * normal();
    double day = 0;
    while (day < time_) {
      add_event("clinic", day, events);
      if (uniform() < 0.02 + 0.2 * illness(day)) add_event("emergency", day, events);
      for (std::size_t k = 0; k < markers.size(); ++k) {
        const Marker& marker = markers.at(k);
        const double value = marker.usual + marker.sd * (marker.drift * illness(day) + own.at(k) + 0.85 * normal());
        if (uniform() < 0.85)
          measurements.add_row(
              {{"patient_id", id_}, {"time", day}, {"name", marker.name}, {"value", std::round(10 * value) / 10}});
      }
      day += 7 + std::floor(21 * exponential());
    }
  }

  /// Near misses are planted too, so that a wrong window would show.
  void add_care(double ecog, Table& events) {
    std::array<bool, cares.size()> has{};
    for (std::size_t k = 0; k < cares.size(); ++k) {
      const double log_odds =
          cares.at(k).log_odds + (is_steady_ ? std::log(cares.at(k).odds_ratio) : 0) + 0.2 * (ecog - 1);
      has.at(k) = uniform() < 1 / (1 + std::exp(-log_odds));
    }
    const auto days_before = [&](std::size_t most) { return death_ - static_cast<double>(random_.below(most + 1)); };
    if (has[0]) add_event("hospice", days_before(60), events);
    if (has[1] || death_ > 20) add_event("admission", days_before(10) - (has[1] ? 0 : 10), events);
    if (has[1] || death_ > 20) add_event("discharge", has[1] ? death_ : days_before(8) - 1, events);
    if (has[2] || death_ > 60) add_event("icu", days_before(30) - (has[2] ? 0 : 31), events);
    if (has[3] || death_ > 30) add_event("chemo", days_before(14) - (has[3] ? 0 : 15), events);
  }

  std::size_t id_;
  Random random_;
  double death_ = 0;
  double time_ = 0;
  bool is_steady_ = false;
};

}  // namespace

Results simulate_decline(std::size_t patients, std::uint64_t seed) {
  Results cohort;
  for (std::size_t p = 0; p < patients; ++p) Patient(p, seed).add_to(cohort);
  for (const Care& care : cares)
    cohort.table("truth").add_row({{"outcome", care.outcome}, {"odds_ratio", care.odds_ratio}});
  return cohort;
}

}  // namespace prognosa
