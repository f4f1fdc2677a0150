// The student and pair pages: a click or a key makes one item (a source, or a passage) current and brings it into view.
// An item lists its ranges in each pane, and each painted piece of text says where it starts: nothing is counted here.
"use strict";

const STEPS = { j: 1, ArrowRight: 1, k: -1, ArrowLeft: -1 };
const LEAD = 60; // pixels of earlier text left in view above a passage

const items = [...document.querySelectorAll("[data-a]")];
const panes = [...document.querySelectorAll(".pane")];
let current = 0; // items are numbered from 1

function piecesOf(item, pane) {
  const ranges = item.dataset[pane.id.at(-1)].split(" ").map((range) => range.split("-").map(Number));
  return [...pane.querySelectorAll("[data-at]")].filter((piece) => {
    const at = Number(piece.dataset.at);
    return ranges.some(([start, end]) => start <= at && at < end);
  });
}

const scrolls = (pane) => getComputedStyle(pane).overflowY === "auto";
const depth = (element, pane) => element.getBoundingClientRect().top - pane.getBoundingClientRect().top;

/** Make an item current. If it was clicked in a pane, that pane stays still and the other lines up with it. */
function select(number, clicked) {
  const item = items[number - 1];
  current = number;
  document.getElementById("position").value = `${number} / ${items.length}`;
  for (const element of document.querySelectorAll(".current, .chosen")) element.classList.remove("current", "chosen");
  for (const tag of document.querySelectorAll(`.tag[data-item="${number}"]`)) tag.classList.add("chosen");
  item.classList.add("current");
  document.querySelector(`.plot [data-item="${number}"]`)?.classList.add("current");
  const list = item.closest(".sources, .scroll");
  if (depth(item, list) < 0 || depth(item, list) > list.clientHeight - item.offsetHeight) list.scrollTop += depth(item, list);

  const lead = clicked ? Math.max(depth(piecesOf(item, clicked)[0], clicked), 0) : LEAD;
  for (const pane of panes) {
    const pieces = piecesOf(item, pane);
    for (const piece of pieces) piece.classList.add("current");
    if (pane === clicked) continue;
    if (scrolls(pane)) pane.scrollTop += depth(pieces[0], pane) - lead;
    else scrollBy(0, pieces[0].getBoundingClientRect().top - innerHeight / 3);
  }
}

function step(by) {
  select(((Math.max(current, by < 0 ? 1 : 0) + by - 1 + items.length) % items.length) + 1);
}

function showPanes() {
  if (scrolls(panes[0])) document.querySelector(".pair").scrollIntoView({ block: "nearest" });
}

addEventListener("click", (event) => {
  const stepper = event.target.closest("[data-step]");
  const target = event.target.closest("[data-item]");
  const leavesPage = event.target.closest("a:not([href^='#'])");
  if (stepper) step(Number(stepper.dataset.step));
  if (!target || leavesPage || !getSelection().isCollapsed) return;
  event.preventDefault();
  const pane = target.closest(".pane");
  select(Number(target.dataset.item), pane);
  if (!pane) showPanes();
});

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea, select");
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!items.length || !(event.key in STEPS) || typing || modified) return;
  event.preventDefault();
  step(STEPS[event.key]);
  showPanes();
});

document.getElementById("print")?.addEventListener("click", () => print());

if (items.length) {
  document.getElementById("position").value = `– / ${items.length}`;
  // Each pane opens at the first passage, wherever in its text that is.
  if (scrolls(panes[0])) select(1);
}
