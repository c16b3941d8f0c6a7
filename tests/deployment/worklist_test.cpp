#include <regex>

#include "support/support.h"

namespace prognosa {
namespace {

using testing::IsEmpty;

class Worklists : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    run("simulate lung old --patients 3000");
    run("fit landmark old --terms 'age + albumin + ecog' --at 0:12m:3m -o m.model");
    write(
        "c/patients.csv",
        "patient_id,index_date,death_date,last_date,age,doctor\n"
        "ill,2026-10-01,,2026-12-31,80,Ash\nworse,2026-10-01,,2026-12-31,80,Ash\nwell,2026-10-01,,2026-12-31,45,Birch\n"
        "stale,2026-06-01,,2026-12-31,80,Birch\ndead,2026-10-01,2026-12-30,2026-12-30,80,Birch\nundated,,,,80,\n");
    write("c/measurements.csv",
          "patient_id,date,albumin,ecog\nill,2026-12-01,3.6,1\nill,2026-12-28,2.9,2\nworse,2026-12-01,2.4,3\nwell,2026-"
          "12-29,4.8,0\n"
          "stale,2026-07-01,1.9,\nstale,2026-12-20,,0\ndead,2026-12-01,2,4\n");
  }

  const std::string list = "worklist m.model c --date 2026-12-31";
};

TEST_F(Worklists, TheLivingOverTheThresholdAreListedAndNobodyIsDropped) {
  const Results results = run(list);
  EXPECT_THAT(texts(results, "worklist", "patient_id"), ElementsAre("worse", "ill"));
  EXPECT_THAT(texts(results, "unscored", "patient_id"), ElementsAre("stale", "undated"));
  EXPECT_THAT(texts(results, "unscored", "note"),
              ElementsAre(HasSubstr("albumin is 183 days old"), "there is no index date"));
  for (const char* count : {"below_threshold", "died"}) EXPECT_THAT(numbers(results, "summary", count), ElementsAre(1));
  const std::vector<double> risks = numbers(run("predict m.model c --at 84,91 --horizons 180"), "predictions", "risk");
  expect_close(numbers(results, "worklist", "risk"), std::vector{risks[3], risks[1]}, 0);
  expect_close(numbers(results, "worklist", "change"), std::vector{risks[3] - risks[2], risks[1] - risks[0]}, 0);
  EXPECT_THAT(texts(results, "worklist", "reasons").front(), HasSubstr("albumin 2.4 (typical 3."));
}

TEST_F(Worklists, AStaleValueNeverTurnsIntoGoodNews) {
  // A fifth of the training patients have no albumin, so the model could take the stale patient for one of them.
  write("old/measurements.csv",
        std::regex_replace(read_file("old/measurements.csv"), std::regex("\n\\d*[12],\\d+,albumin,[^\n]*"), ""));
  run("fit landmark old --terms 'albumin + ecog' --at 0:12m:3m --missing indicator -o m.model");
  EXPECT_THAT(texts(run(list + " --threshold 0.3"), "unscored", "note"),
              ElementsAre(HasSubstr("over the threshold with the old values"), "there is no index date"));
  EXPECT_THAT(texts(run(list + " --max-age 10"), "unscored", "patient_id"), ElementsAre("worse", "stale", "undated"));
}

TEST_F(Worklists, ALaggingLastContactLosesNoRecord) {
  const std::vector<double> risks = numbers(run(list), "worklist", "risk");
  write("c/patients.csv", std::regex_replace(read_file("c/patients.csv"), std::regex(",,2026-12-31"), ",,2026-12-01"));
  EXPECT_EQ(numbers(run(list), "worklist", "risk"), risks);
  EXPECT_THAT(refusal(list + " --deaths-complete-to 2026-12-01"), HasSubstr("known to have died"));
}

TEST_F(Worklists, ItSaysWhatAModelCannotSee) {
  run("fit logistic old --terms 'age + count(albumin, 90)' --at 0:12m:1m --horizons 180 -o m.model");
  EXPECT_THAT(texts(run(list), "unscored", "note"), testing::Contains(HasSubstr("none of the model's measurements")));
  run("fit cox old --terms 'age + albumin' -o m.model");
  write("c/measurements.csv", "patient_id,date,albumin\nill,2026-10-01,3\nill,2026-12-28,2\n");
  EXPECT_THAT(texts(run(list), "worklist", "note"), ElementsAre(HasSubstr("ignores later values of albumin")));
}

TEST_F(Worklists, AppointmentsCapsAndSkips) {
  write("booked.csv",
        "Patient_ID;Date\nill;02JAN2027\nill;04JAN2027\nworse;07JAN2027\nwell;08JAN2027\nstranger;31DEC2026\n");
  const std::string booked = list + " --appointments booked.csv --clinician doctor --cap 1";
  const Results results = run(booked);
  EXPECT_THAT(texts(results, "worklist", "patient_id"), ElementsAre("worse"));
  EXPECT_THAT(texts(results, "over_cap", "appointment"), ElementsAre("2027-01-02"));
  EXPECT_THAT(texts(results, "unscored", "note"), ElementsAre("the patient is not in the cohort"));
  write("spoken.csv", "patient_id\nworse\n");
  EXPECT_THAT(texts(run(booked + " --skip spoken.csv"), "worklist", "patient_id"), ElementsAre("ill"));
  write("booked.csv", "patient_id,date\nill,2026-12-01\n");
  EXPECT_THAT(refusal(booked), HasSubstr("seems to be out of date"));
}

TEST_F(Worklists, ASavedListGivesTheChangesAndWhoLeft) {
  const Results before = run("worklist m.model c --date 2026-12-21 --cap 2 --save list.json");
  EXPECT_THAT(texts(before, "worklist", "patient_id"), ElementsAre("dead", "worse"));
  const Results now = run(list + " --previous list.json --save list.json");
  EXPECT_THAT(texts(now, "worklist", "status"), ElementsAre("continuing", "new"));
  EXPECT_EQ(numbers(now, "worklist", "previous_risk").front(), numbers(before, "worklist", "risk").back());
  EXPECT_THAT(texts(now, "left", "note"), ElementsAre("the patient has died"));
  EXPECT_THAT(refusal(list + " --previous list.json --horizon 3m"), HasSubstr("same --horizon"));
  EXPECT_THAT(refusal(list + " --save m.model"), HasSubstr("left as it is"));
}

TEST_F(Worklists, AStaleExtractOrAMissingFeedIsRefused) {
  EXPECT_THAT(refusal("worklist m.model c --date 2027-01-06"),
              HasSubstr("the extract is stale: its latest record is from 2026-12-29"));
  EXPECT_THAT(refusal("worklist m.model old"), HasSubstr("no index_date"));

  run("simulate decline d --patients 3000 --extracted-on 2026-12-31");
  run("fit landmark d --terms 'albumin + count(clinic, 3m)' --at 0:12m:3m -o d.model");
  const std::string command = "worklist d.model d --date 2026-12-31";
  EXPECT_THAT(texts(run(command), "worklist", "patient_id"), Not(IsEmpty()));
  const std::string id = texts(run("snapshots d --terms age --at 2y"), "snapshots", "patient_id").front();
  std::string events = "patient_id,time,name\n";
  write("d/events.csv", events + id + ",0,other\n");
  EXPECT_THAT(refusal(command), HasSubstr("nobody has a record of 'clinic'"));
  for (int day = 0; day < 30; ++day) events += fmt::format("{},{},clinic\n", id, day);
  write("d/events.csv", events);
  EXPECT_THAT(refusal(command), HasSubstr("the feed of 'clinic' seems to have stopped"));
  EXPECT_NO_THROW(run(command + " --absent clinic"));
}

}  // namespace
}  // namespace prognosa
