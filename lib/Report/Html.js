// The filters of the HTML report. The address holds them, so a view can be
// linked to.
"use strict";

const filters = [...document.querySelectorAll("nav select")];
const findings = [...document.querySelectorAll("article")];

function show() {
  for (const finding of findings)
    finding.hidden = filters.some(
      ({ name, value }) => value && finding.dataset[name] !== value);
  // What a filter has picked must not stay folded away.
  const habits = document.getElementById("habits");
  if (habits && filters.some(({ value }) => value))
    habits.open = habits.querySelector("article:not([hidden])") !== null;
  const shown = findings.filter((finding) => !finding.hidden).length;
  for (const count of document.querySelectorAll("nav output"))
    count.textContent = `${shown} of ${findings.length} shown`;
}

function readAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const filter of filters) {
    filter.value = chosen.get(filter.name) ?? "";
    if (filter.selectedIndex < 0) filter.selectedIndex = 0;
  }
  show();
}

function writeAddress() {
  show();
  location.hash = new URLSearchParams(
    filters.filter(({ value }) => value).map(({ name, value }) => [name, value]));
}

for (const filter of filters) filter.addEventListener("change", writeAddress);
addEventListener("hashchange", readAddress);
readAddress();
