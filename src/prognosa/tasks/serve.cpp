#include <nlohmann/json.hpp>

#include <thread>

#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/deployment/patient_json.h"
#include "prognosa/report/data_formats.h"
#include "prognosa/server/site.h"
#include "prognosa/tasks/demo.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/study_file.h"
#include "prognosa/tasks/task_list.h"
#include "prognosa/tasks/worklist.h"

namespace prognosa {
namespace {

const Option<std::int64_t> port_option{{"port", "N", "8765", "Where to listen, or 0 for any free port."},
                                       value::whole_number(0, 65'535)};
const Option<std::string> host_option{
    {"host", "ADDRESS", "127.0.0.1",
     "The address to listen on. Any but loopback needs TLS, and the token for every request."},
    value::text};
const Option<std::string> certificate_option{{"certificate", "FILE", "", "Serve over TLS, with this PEM certificate."},
                                             value::text};
const Option<std::string> key_option{{"key", "FILE", "", "The certificate's PEM key."}, value::text};
const Option<std::string> token_option{
    {"token-file", "FILE", "",
     "Ask every request for the token in this file. By default one is made, and printed in the link."},
    value::text};
const Option<std::vector<std::string>> hosts_option{
    {"allow-hosts", "NAMES", "", "The server's names, beside localhost and its addresses."}, value::list};
const Option<std::vector<std::string>> origins_option{
    {"allow-origins", "URLS", "", "Other sites whose pages may call it, such as https://records.example.org."},
    value::list};
const Option<std::string> fhir_option{
    {"fhir", "FILE.toml", "", "Where CDS Hooks finds the index date, and the codes of further inputs."}, value::text};
const Option<std::string> cohort_option{
    {"cohort", "DATA", "", "Serve this cohort's weekly list too. It is read afresh for each request."}, value::text};

void add_models(const Request& request, Site& site) {
  for (const std::string& file : request.arguments) {
    DeployedModel model = load_deployed_model(request.reader, file);
    std::ranges::replace_if(
        model.name, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '_'; }, '-');
    if (std::ranges::count(site.models, model.name, &DeployedModel::name) > 0)
      refuse("two files would both be the model '{}'. Rename {}.", model.name, file);
    site.models.push_back(std::move(model));
  }
  site.is_demo = site.models.empty();
  if (!site.is_demo) return;
  DeployedModel& demo = site.models.emplace_back(parse_model(demo_model(request.reader), "the demo"), "demo");
  demo.horizons = parse_horizons("6m,1y,2y");  // its disease is a slow one
  demo.horizon = demo.horizons.back();
}

/// The tables of `worklist`, what it said, and each patient's inputs for the bedside page.
std::string list_as_json(const DeployedModel& model, const Request& given) {
  constexpr std::size_t most_with_inputs = 2000;
  const Request placed{{given.settings[cohort_option]}, given.settings, given.reader};
  const Request request = is_study_file(placed.arguments[0]) ? with_study_cohort(placed) : placed;
  Json said = Json::array();
  const auto [list, cohort] =
      read_worklist(model, request.reader, request.arguments[0], request.settings,
                    {.say = [&](Tone, const std::string& message) { said.push_back(message); }});
  Json json = Json::parse(to_json_text(list.results.tables));
  json["warnings"] = std::move(said);
  json["patients"] = Json::array();
  for (std::size_t i = 0; i < std::min(list.named.size(), most_with_inputs); ++i)
    json["patients"].push_back(patient_to_json(patient_in(model, cohort, list.named.patient[i], list.named.at[i])));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Endpoint endpoint_of(const Settings& settings) {
  const std::string host = settings[host_option];
  Endpoint endpoint{same_name(host, "localhost") ? std::string(host_option.fallback) : host,
                    static_cast<int>(settings[port_option]), settings.given(certificate_option).value_or(""),
                    settings.given(key_option).value_or("")};
  if (endpoint.certificate.empty() != endpoint.key.empty()) refuse("TLS needs both --certificate and --key.");
  if (!endpoint.is_loopback() && endpoint.certificate.empty())
    refuse("--host {} would send patients' data over the network in the clear. Add --certificate and --key.", host);
  return endpoint;
}

std::string link_to(const Endpoint& endpoint, int port, const Access& access) {
  std::string name = endpoint.address.find(':') == std::string::npos ? endpoint.address : "[" + endpoint.address + "]";
  if (name == "0.0.0.0" || name == "[::]") name = access.hosts.empty() ? "localhost" : access.hosts.front();
  return fmt::format("{}://{}:{}/", endpoint.certificate.empty() ? "http" : "https", name, port);
}

Results serve(const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  const Endpoint endpoint = endpoint_of(settings);
  Site site{.access = {.token = settings.has(token_option) ? read_token(settings[token_option]) : new_token(),
                       .guards_everything = settings.has(token_option) || !endpoint.is_loopback(),
                       .hosts = settings.given(hosts_option).value_or(std::vector<std::string>()),
                       .origins = settings.given(origins_option).value_or(std::vector<std::string>())},
            .fhir = settings.has(fhir_option) ? FhirMap::read(settings[fhir_option]) : FhirMap(),
            .screening = [&](const DeployedModel& model) { return screening_for(model, settings); }};
  add_models(request, site);
  if (settings.has(cohort_option)) {
    site.make_list = [&](const DeployedModel& model) {
      std::string text;
      with_threads(static_cast<int>(settings[option::threads]), [&] { text = list_as_json(model, request); });
      return text;
    };
    site.make_list(site.models.front());  // a fault is refused now, and not when a clinician looks
  }

  // One more than the cores, so that a long request leaves a thread for the others.
  const HttpServer server(endpoint, own_threads() + 1, [&](const HttpRequest& asked) { return site.answer(asked); });
  // After a #, the token never leaves the browser in an address.
  const bool shows_token = !settings.has(token_option) && (site.make_list || site.access.guards_everything);
  context.say(Tone::announcement, fmt::format("Open {}{} in a browser. Ctrl-C stops the server.",
                                              link_to(endpoint, server.port(), site.access),
                                              shows_token ? "#token=" + site.access.token : ""));
  while (true) {
    throw_if_stopped();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace

Task serve_task() {
  OptionGroup list = worklist_option_group();
  list.options.insert(list.options.begin(), &cohort_option);
  return {.name = "serve",
          .arguments = "[FILE...]",
          .summary = "Serve the bedside page, an HTTP interface and CDS Hooks",
          .details =
              "With no FILE it serves a model of the demo's cohort. It runs until it is stopped, stores nothing, and "
              "logs no request. "
              "--date, --horizon, --threshold and --max-age hold for the cards of CDS Hooks too.",
          .examples = {"serve", "serve dynamic.model --cohort today/ --clinician oncologist --cap 6"},
          .option_groups = {{"Server",
                             {&port_option, &host_option, &certificate_option, &key_option, &token_option,
                              &hosts_option, &origins_option, &fhir_option}},
                            std::move(list),
                            cohort_option_group()},
          .run = serve,
          .runs_until_stopped = true};
}

}  // namespace prognosa
