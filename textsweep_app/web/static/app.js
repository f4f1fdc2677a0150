// Conveniences for the web app's pages. Every form works without them.
"use strict";

/** Keep each [data-live] part as the server would draw it now. Its value is the seconds between looks; 0 ends them. */
function watch() {
  const seconds = Number(document.querySelector("[data-live]")?.dataset.live);
  if (seconds) setTimeout(() => refresh().then(watch, watch), seconds * 1000);
}

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.pathname);
  if (response.redirected || response.status === 404) return location.reload(); // logged out, or erased
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const now = fresh.getElementById(part.id);
    part.dataset.live = now.dataset.live;
    if (part.innerHTML !== now.innerHTML) part.replaceChildren(...now.childNodes);
  }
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
