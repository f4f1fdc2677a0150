// Conveniences for the web app's pages. Every form works without them.
"use strict";

const ANSWER_SECONDS = 10; // a service that takes longer counts as lost
const liveParts = [...document.querySelectorAll("[data-live]")];
const lostContact = document.getElementById("lost-contact").content.firstElementChild;
let lastContact = new Date();

/** Keep each [data-live] part as the server would draw it now. Its value is the seconds between looks; 0 ends them. */
function watch() {
  const seconds = Number(liveParts[0]?.dataset.live);
  if (seconds) setTimeout(() => refresh().catch(showLostContact).then(watch), seconds * 1000);
}

/** Fetch the page again and replace its live parts. It throws on any other answer, such as a proxy's error page. */
async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.pathname, { signal: AbortSignal.timeout(ANSWER_SECONDS * 1000) });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.status >= 500 || !fresh.getElementById("lost-contact")) throw new Error("The service did not answer.");
  const freshParts = liveParts.map((part) => fresh.getElementById(part.id));
  if (freshParts.includes(null)) return location.reload(); // logged out, no longer allowed, or erased
  liveParts.forEach((part, index) => {
    const now = freshParts[index];
    part.dataset.live = now.dataset.live;
    if (part.innerHTML !== now.innerHTML) part.replaceChildren(...now.childNodes);
    part.hidden = false;
  });
  lostContact.remove();
  lastContact = new Date();
}

/** Hide the live parts, which may no longer be true, and say since when. */
function showLostContact() {
  if (lostContact.isConnected) return;
  const time = lostContact.querySelector("time");
  time.dateTime = lastContact.toISOString();
  time.textContent = lastContact.toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "long" });
  liveParts[0].before(lostContact);
  for (const part of liveParts) part.hidden = true;
}

/** Say at once that an upload is past the limits: a browser shows the server's refusal only after sending it all. */
function mindUpload(form) {
  const limits = document.getElementById("limits");
  const fields = [...form.querySelectorAll("[type=file]")];
  const busy = (state) => {
    form.querySelector("button").disabled = state;
    form.querySelector("progress").hidden = !state;
  };
  form.addEventListener("change", () => {
    const files = fields.flatMap((field) => [...field.files]);
    const megabytes = files.reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
    const fits = megabytes <= Number(limits.dataset.mb) && files.length <= Number(limits.dataset.files);
    fields[0].setCustomValidity(fits ? "" : limits.textContent);
  });
  form.addEventListener("submit", () => busy(true));
  addEventListener("pageshow", () => busy(false));
}

watch();
document.querySelectorAll("#upload").forEach(mindUpload);
for (const field of document.querySelectorAll("[name=zone]")) field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
