// Builds the report from whichever result tables the page holds.

function contents() {
  document.querySelectorAll("h2").forEach((heading, i) => {
    heading.id = `section-${i + 1}`;
    add(document.getElementById("contents"), "a", { href: `#${heading.id}` }, heading.textContent);
  });
}

const sections = [warnIfApparent, trajectoryClusters, trajectoryComponents, endOfLifeCare, clusterMembers, overview, survivalCurves, panelSearch, performance, subgroups, rocCurves, labTrends, meanRisks, calibration, hazardRatios, oddsRatios, proportionalHazards, splineChoice, penaltyPath, importance, tuning, learningCurves];
for (const build of [...sections, contents]) build();
