#include "prognosa/server/site.h"

#include <nlohmann/json.hpp>

#include "prognosa/base/dates.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Sites : public InFolder {
 protected:
  void serve(const std::string& fit) {
    run("fit " + fit + " -o m.model");
    site.models = {DeployedModel(read_model_file("m.model"), "m")};
    site.access.token = "secret";
    site.screening = [](const DeployedModel&) { return Screening{parse_date("2026-12-31"), 365, 0.1, 90}; };
  }

  Json post(const std::string& path, const Json& body, unsigned status = 200) {
    const HttpResponse response = site.answer({"POST", path, "localhost:1", "", "", "application/json", body.dump()});
    EXPECT_EQ(response.status, status) << response.body;
    return Json::parse(response.body);
  }

  std::string fault(const std::string& patient) {
    return post("/models/m/predict", {{"patient", Json::parse(patient)}}, 400)["error"];
  }

  Site site;
};

TEST_F(Sites, EveryFamilyGivesTheRisksOfPredictInAnyBatch) {
  write("two/patients.csv", "patient_id,age,sex\n1,60,male\n2,50,female\n");
  write("two/measurements.csv", "patient_id,time,bili,albumin\n1,0,2,3.5\n1,300,6,3\n2,0,1,4\n");
  const Json patients = Json::parse(R"([
    {"at": "1y", "values": {"age": 60, "Sex": "MALE"}, "measurements": [{"name": "bili", "time": 300, "value": 6},
      {"name": "bili", "time": 0, "value": 2}, {"name": "albumin", "time": 0, "value": 3.5}, {"name": "albumin", "time": 300, "value": 3}]},
    {"at": 365.25, "values": {"age": 50, "sex": "female"}, "measurements": [{"name": "bili", "time": 0, "value": 1}, {"name": "albumin", "time": 0, "value": 4}]}])");
  for (const char* family : {"cox", "royston-parmar", "landmark --at 0:2y:1y", "logistic --at 0,1y --horizons 2y",
                             "boosted --at 0,1y --horizons 2y", "deephit --at 0,1y",
                             "ensemble --at 0,1y --horizons 2y --stack cox,logistic"}) {
    serve(fmt::format("{} pbcseq --terms 'age + sex + log(bili) + min(albumin)'", family));
    const std::vector<double> expected =
        numbers(run("predict m.model two --at 1y --horizons 2y"), "predictions", "risk");
    const Json batch = post("/models/m/predict", {{"patients", patients}, {"horizons", {"2y"}}})["predictions"];
    for (std::size_t i = 0; i < 2; ++i) {
      const Json alone = post("/models/m/prognosis", {{"patient", patients[i]}, {"horizons", {"2y"}}});
      expect_close(batch[i]["risk"], expected[i], 1e-12);
      expect_close(alone["predictions"][0]["risk"], expected[i], 1e-12);
      expect_close(alone["history"].back()["risk"], expected[i], 1e-12);
      EXPECT_FALSE(alone["reasons"].empty()) << family;
    }
  }
}

TEST_F(Sites, AReasonIsTheRiskLessThatOfATypicalValue) {
  serve("cox pbcseq/patients.csv --terms 'age + sex'");
  const auto ask = [&](const Json& values) {
    return post("/models/m/prognosis", {{"patient", {{"at", 0}, {"values", values}}}, {"horizons", {"2y"}}});
  };
  const Json own = ask({{"age", 75}, {"sex", "male"}});
  for (const Json& reason : own["reasons"]) {
    const Json typical =
        ask(reason["input"] == "age" ? Json{{"age", 49.8}, {"sex", "male"}} : Json{{"age", 75}, {"sex", "female"}});
    expect_close(reason["difference"],
                 own["predictions"][0]["risk"].get<double>() - typical["predictions"][0]["risk"].get<double>());
  }
  EXPECT_EQ(own["reasons"].size(), 2);
  EXPECT_TRUE(ask({{"age", 30}, {"sex", "female"}})["scenarios"].back()["time"].is_null());
}

TEST_F(Sites, ARepeatedEventCountsOnceAsInAFile) {
  run("simulate decline c --patients 600");
  serve("cox c --terms 'count(clinic)' --at 0,3m");
  Json patient = Json::parse(R"({"at": 30, "events": [{"name": "clinic", "time": 9}]})");
  const auto risks = [&] { return post("/models/m/predict", {{"patient", patient}})["predictions"]; };
  const Json once = risks();
  patient["events"].push_back(Json(patient["events"][0]));
  EXPECT_EQ(risks(), once);
  patient["events"][1]["time"] = 10;
  EXPECT_NE(risks(), once);
}

TEST_F(Sites, AFaultNamesItsPlace) {
  run("simulate decline c --patients 600");
  serve("cox c --terms 'age + albumin + count(clinic)' --at 0,3m");
  EXPECT_THAT(fault(R"({"at": 0})"), HasSubstr(R"(give "events": [])"));
  EXPECT_THAT(fault(R"({"at": 0, "events": [{"name": "clinc", "time": 0}]})"),
              HasSubstr("events[0]: the model does not use 'clinc'. Did you mean 'clinic'?"));
  EXPECT_THAT(fault(R"({"at": 0, "values": {"age": "70"}})"), HasSubstr("age must be a number"));
  EXPECT_THAT(fault(R"({"at": 0, "values": {"albumin": 3}})"), HasSubstr("goes under measurements"));
  EXPECT_THAT(fault(R"({"date": "2026-01-01"})"), HasSubstr("needs the patient's index_date"));
  EXPECT_THAT(fault(R"({"at": 0, "measurements": [{"name": "albumin", "time": 0, "value": 30, "unit": "g/L"}]})"),
              HasSubstr("states no unit"));
}

TEST_F(Sites, NoDamagedRequestIsAnErrorOfTheServer) {
  serve("landmark pbcseq --terms 'age + sex + slope(bili)' --at 1y,2y");
  const Json whole = Json::parse(
      R"({"horizons": ["1y"], "max_age": 400, "what_if": [{"name": "bili", "add": 1}], "patient": {"id": "a",
    "index_date": "2020-01-01", "date": "2021-06-01", "values": {"age": 60, "sex": "male"},
    "measurements": [{"name": "bili", "time": 0, "value": 2}, {"name": "bili", "date": "2021-01-01", "value": 3}]}})");
  post("/models/m/prognosis", whole);
  for_random_cases(1000, [&](Random& random) {
    const std::string body = damaged(whole, random).dump();
    EXPECT_THAT(site.answer({"POST", "/models/m/prognosis", "localhost", "", "", "application/json", body}).status,
                testing::AnyOf(200, 400))
        << body;
  });
}

TEST_F(Sites, OtherSitesAndNamesAreTurnedAway) {
  serve("cox pbcseq --terms age");
  site.make_list = [](const DeployedModel&) { return "{}"; };
  const auto status = [&](std::string_view path, std::string_view host, std::string_view origin = "",
                          std::string_view token = "") {
    return site.answer({"GET", path, host, origin, token}).status;
  };
  for (const char* host : {"localhost:80", "127.0.0.1:80", "[::1]:80"})
    EXPECT_EQ(status("/models", host, fmt::format("http://{}", host)), 200);
  for (const char* host : {"", "evil.example", "127.0.0.1.evil.example", "localhost.evil.example:80"})
    EXPECT_EQ(status("/", host), 403);
  for (const char* origin : {"null", "http://evil.example", "http://localhost:81"})
    EXPECT_EQ(status("/models", "localhost:80", origin), 403);
  EXPECT_EQ(site.answer({"POST", "/models/m/predict", "localhost", "", "", "text/plain", "{}"}).status, 415);
  for (const char* token : {"", "Bearer ", "Bearer secre", "Bearer secreT"})
    EXPECT_EQ(status("/models/m/worklist", "localhost", "", token), 401);
  EXPECT_EQ(status("/models/m/worklist", "localhost", "", "Bearer secret"), 200);

  site.access = {"secret", true, {"ward.example"}, {"https://records.example"}};
  EXPECT_EQ(status("/models", "ward.example"), 401);
  EXPECT_EQ(status("/health", "ward.example"), 200);
  EXPECT_EQ(site.answer({"OPTIONS", "/cds-services/m", "ward.example", "https://records.example"}).status, 204);
  EXPECT_EQ(status("/cds-services", "ward.example", "https://records.example", "Bearer secret"), 200);
  EXPECT_THAT(refusal("serve m.model --host 192.0.2.1"), HasSubstr("in the clear"));
  EXPECT_THAT(refusal("serve sap"), HasSubstr("Recalibrate it"));
}

class Cards : public Sites {
 protected:
  void SetUp() override {
    Sites::SetUp();
    write("fhir.toml",
          "index-condition = 'http://snomed.info/sct|31712002'\n[observations]\nbili = { unit = 'mg/dL' }\n");
    site.fhir = FhirMap::read("fhir.toml");
    serve("landmark pbcseq --terms 'age + sex + log(bili)' --at 0:2y:1y");
  }

  Json card() { return post("/cds-services/m", request)["cards"].at(0); }
  Json& observation() { return request["prefetch"]["observations"]["entry"][0]["resource"]; }
  std::string detail_after(const std::function<void()>& change) {
    const Json before = request;
    change();
    const Json made = card();
    request = before;
    EXPECT_THAT(made["summary"].get<std::string>(), HasSubstr("No risk of death can be given"));
    return made["detail"];
  }

  Json request = Json::parse(
      R"({"hook": "patient-view", "hookInstance": "d1577c69", "context": {"userId": "Practitioner/1", "patientId": "7"},
    "prefetch": {
      "patient": {"resourceType": "Patient", "id": "7", "gender": "male", "birthDate": "1965-12-31"},
      "conditions": {"resourceType": "Bundle", "entry": [{"resource": {"resourceType": "Condition", "onsetDateTime": "2025-12-31",
        "code": {"coding": [{"system": "http://snomed.info/sct", "code": "31712002"}]}}}]},
      "observations": {"resourceType": "Bundle", "entry": [{"resource": {"resourceType": "Observation", "status": "final",
        "subject": {"reference": "Patient/7"}, "effectiveDateTime": "2026-12-21T23:30:00-05:00",
        "code": {"coding": [{"system": "http://loinc.org", "code": "1975-2"}]},
        "valueQuantity": {"value": 256.5, "system": "http://unitsofmeasure.org", "code": "umol/L"}}}]}}})");
};

TEST_F(Cards, ACardHasTheRiskOfPredictInTheModelsUnit) {
  write("one/patients.csv", "patient_id,age,sex\n1,60,male\n");
  write("one/measurements.csv", "patient_id,time,bili\n1,355,15\n");
  const double risk = numbers(run("predict m.model one --at 365 --horizons 365"), "predictions", "risk").front();
  EXPECT_EQ(card()["summary"], fmt::format("Of 100 people like this, about {:.0f} die within 365 days", 100 * risk));
  EXPECT_THAT(card()["detail"].get<std::string>(),
              testing::AllOf(HasSubstr(fmt::format("is {:.1f}%", 100 * risk)), HasSubstr("bili 15 on 2026-12-21")));
  EXPECT_EQ(card()["indicator"], "warning");
  EXPECT_EQ(cds_service(site.models[0], site.fhir)["prefetch"]["observations"],
            "Observation?patient={{context.patientId}}&code=http://loinc.org|1975-2");
}

TEST_F(Cards, WhatIsAbsentOrDoubtfulGivesNoRisk) {
  EXPECT_THAT(detail_after([&] { request["prefetch"]["conditions"] = nullptr; }), HasSubstr("needs the index date"));
  EXPECT_THAT(detail_after([&] { request["prefetch"]["patient"]["deceasedBoolean"] = true; }), HasSubstr("has died"));
  EXPECT_THAT(detail_after([&] { request["prefetch"]["patient"]["birthDate"] = "1965"; }), HasSubstr("age is missing"));
  EXPECT_THAT(detail_after([&] { observation()["status"] = "entered-in-error"; }),
              HasSubstr("none of the model's measurements"));
  EXPECT_THAT(detail_after([&] { observation()["effectiveDateTime"] = "2026-06-01"; }), HasSubstr("213 days old"));
  EXPECT_THAT(detail_after([&] { observation()["valueQuantity"]["code"] = "![x](y)"; }),
              HasSubstr(R"(bili is in \!\[x\](y))"));
  EXPECT_THAT(detail_after([&] { site.fhir.observations.clear(); }), HasSubstr("unit of bili cannot be checked"));
  EXPECT_THAT(detail_after([&] { site.fhir = {}; }), HasSubstr("no way to find it"));
  run("simulate claims c --patients 500");
  EXPECT_THAT(detail_after([&] { serve("cox c --terms 'count(tr03)' --at 0,3m"); }), HasSubstr("counts events"));
}

TEST_F(Cards, ANewerValueIsNeverPassedOverInSilence) {
  Json& entries = request["prefetch"]["observations"]["entry"];
  entries.push_back(Json(entries[0]));
  const auto detail = [&] { return card()["detail"].get<std::string>(); };
  EXPECT_THAT(detail(), HasSubstr("the mean of 2 values"));
  observation()["effectiveDateTime"] = "2009-01-01";
  observation()["valueQuantity"]["code"] = "g%";
  EXPECT_THAT(detail(), HasSubstr("bili 15 on 2026-12-21")) << "no term reaches the old value";
  observation().erase("valueQuantity");
  observation().update({{"effectiveDateTime", "2027-01-01T05:00:00+13:00"}, {"valueString", "haemolysed"}});
  EXPECT_THAT(detail(), HasSubstr("no risk because the value of bili on 2026-12-31 is not a number"));
  observation()["status"] = "preliminary";
  EXPECT_THAT(detail(), HasSubstr("a newer value of bili is preliminary"));
}

TEST_F(Cards, AModelOfLabsAloneNeedsNoIndexDate) {
  site.fhir.index_conditions.clear();
  serve("logistic pbcseq --terms 'sex + log(bili)' --at visits --horizons 365");
  EXPECT_THAT(card()["summary"].get<std::string>(), HasSubstr("Of 100 people"));
}

TEST_F(Cards, ARequestThatBreaksTheSpecificationGetsNone) {
  for_random_cases(500, [&](Random& random) {
    const std::string body = damaged(request, random).dump();
    EXPECT_THAT(site.answer({"POST", "/cds-services/m", "localhost", "", "", "application/json", body}).status,
                testing::AnyOf(200, 400, 412))
        << body;
  });
  observation()["subject"]["reference"] = "Patient/77";
  post("/cds-services/m", request, 400);
  request["prefetch"]["observations"]["link"] = Json::parse(R"([{"relation": "next"}])");
  post("/cds-services/m", request, 412);
  request["prefetch"].erase("observations");
  post("/cds-services/m", request, 412);
}

}  // namespace
}  // namespace prognosa
