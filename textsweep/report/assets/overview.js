// The overview: long lists come a page at a time, and the ranking can be searched, sorted and cut at a threshold.
"use strict";

const RANKING_PAGE = 25;
const LIST_PAGE = 10;
const MOST_NAMES = 2000; // of the students with no findings; the search reaches the others

const byId = (id) => document.getElementById(id);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Shows the first items of a list, with a button for more. Paper gets them all. */
class Pager {
  constructor(list, size) {
    this.list = list;
    this.size = size;
    this.all = [...list.children];
    this.button = document.querySelector(`[data-for="${list.id}"]`);
    this.button.addEventListener("click", () => {
      const firstNew = this.items[this.count];
      this.count *= 4;
      this.draw();
      firstNew.querySelector("a:not([tabindex])")?.focus();
    });
    addEventListener("beforeprint", () => this.draw(Infinity));
    addEventListener("afterprint", () => this.draw());
    this.show(this.all);
    list.classList.add("ready");
  }

  show(items, count = this.size) {
    this.items = items;
    this.count = count;
    this.draw();
  }

  draw(count = this.count) {
    this.list.replaceChildren();
    for (const item of this.items.slice(0, count)) this.list.append(item);
    this.button.hidden = this.items.length <= count;
    this.button.textContent = `(${this.items.length - count})`;
  }
}

function matcher() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  return (name) => words.every((word) => folded(name).includes(word));
}

function setUpRanking(list) {
  const pager = new Pager(list, RANKING_PAGE);
  const threshold = byId("threshold");
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const students = pager.all.map((row) => ({
    row,
    name: row.cells[0].textContent.trim(),
    similarity: Number(row.dataset.similarity),
    best: Number(row.dataset.best),
    sources: Number(row.dataset.sources),
    remarks: row.cells[4].childElementCount,
  }));
  let order = ["similarity", false];

  function filter() {
    const matches = matcher();
    const least = Number(threshold?.value ?? 0);
    const listed = students.filter((student) => student.best >= least && matches(`${student.name} ${student.row.dataset.id}`));
    pager.show(listed.map((student) => student.row));
    byId("listed").value = listed.length;
    if (threshold) byId("threshold-value").textContent = `${least}%`;
    for (const bar of document.querySelectorAll("[data-low]")) bar.classList.toggle("below", Number(bar.dataset.low) < least);
  }

  function sort(key, ascending) {
    order = [key, ascending];
    document.querySelector("[aria-sort]").removeAttribute("aria-sort");
    document.querySelector(`[data-sort="${key}"]`).closest("th").setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const compare = key === "name" ? collator.compare : (x, y) => x - y;
    students.sort((x, y) => (ascending ? 1 : -1) * compare(x[key], y[key]));
    filter();
  }

  byId("search").addEventListener("input", filter);
  threshold?.addEventListener("input", filter);
  for (const button of document.querySelectorAll("[data-sort]")) {
    const key = button.dataset.sort;
    button.addEventListener("click", () => sort(key, key === order[0] ? !order[1] : key === "name"));
  }

  // Coming back from a student's page finds the list as it was left.
  byId("students").addEventListener("click", (event) => {
    if (!event.target.closest("a")) return;
    history.replaceState({ search: byId("search").value, least: threshold?.value, order, count: pager.count }, "");
  });
  if (history.state) {
    byId("search").value = history.state.search;
    if (threshold) threshold.value = history.state.least;
    sort(...history.state.order);
    pager.show(pager.items, history.state.count);
  }
}

function setUpUnremarkable(details) {
  const shown = details.querySelector(".names");
  const names = shown.textContent.split("\n");

  function filter() {
    const found = names.filter(matcher());
    shown.textContent = found.slice(0, MOST_NAMES).join("\n") + (found.length > MOST_NAMES ? "\n…" : "");
    details.querySelector("summary span").textContent = found.length;
    details.open = found.length > 0 && byId("search").value !== "";
  }

  filter();
  shown.classList.add("ready");
  byId("search").addEventListener("input", filter);
}

for (const list of document.querySelectorAll(".paged:not(#ranking)")) new Pager(list, LIST_PAGE);
if (byId("ranking")) setUpRanking(byId("ranking"));
if (byId("unremarkable")) setUpUnremarkable(byId("unremarkable"));

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input:not([type=range]), textarea")) {
    event.preventDefault();
    byId("search").focus();
  }
});
