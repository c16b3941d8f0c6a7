// Builds the report from whichever result tables the page holds.

function contents() {
  document.querySelectorAll("h2").forEach((heading, i) => {
    heading.id = `section-${i + 1}`;
    add(document.getElementById("contents"), "a", { href: `#${heading.id}` }, heading.textContent);
  });
}

const sections = [
  driftAlarms, driftShifts, driftPerformance, warnIfApparent, failures, trajectoryClusters, trajectoryComponents, endOfLifeCare, clusterMembers,
  overview, patients, sampleSize, survivalCurves, performance, subgroups, rocCurves, meanRisks, calibration, decisionCurves, drivers,
  fullModels, hazardRatios, oddsRatios, proportionalHazards, splineChoice, penaltyPath, panelSearch, labTrends, importance, tuning, learningCurves,
];
for (const build of [...sections, tableExports, contents]) build();
