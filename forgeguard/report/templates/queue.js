// Filtering, choosing a file, and talking to the report that is open beside the list.
const files = JSON.parse(byId("files").textContent);
let shown = files;
let selected = null;
let frame = document.querySelector("iframe");

const draw = () => drawRows(shown, selected);
const folded = (text) => text.normalize("NFKC").toLowerCase();
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function matches(file, word) {
  file.text ??= folded([file.name, lead(file), ...file.findings.map((finding) => finding.seen)].join("\n"));
  // A short claim number would turn up inside many hashes by chance.
  return file.text.includes(word) || (word.length >= 8 && file.sha256.startsWith(word));
}

function applyFilters(wanted = selected) {
  const [verdict, category, undecided] = [byId("verdict").value, byId("category").value, byId("undecided").checked];
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  shown = files.filter(
    (file) =>
      (!verdict || file.verdict === verdict) &&
      (!category || file.findings.some((finding) => finding.category === category)) &&
      !(undecided && isReviewed(file)) &&
      words.every((word) => matches(file, word)),
  );
  byId("count").textContent = counted(shown.length, "file");
  byId("none").hidden = shown.length > 0;
  draw();
  choose(Math.max(shown.indexOf(wanted), 0));
}

function choose(index) {
  const file = shown[index];
  byId("previous").disabled = index === 0;
  byId("next").disabled = index >= shown.length - 1;
  if (file !== selected) openReport(file);
  revealRow(index);
  draw();
}

function openReport(file) {
  selected = file;
  if (document.activeElement === frame) list.focus();
  // A new frame, because navigating the old one would fill the Back button's history.
  const fresh = Object.assign(document.createElement("iframe"), { title: "Report", onload: sendMarks });
  byId("alone").hidden = !file;
  if (file) {
    fresh.src = byId("alone").href = `${file.folder}/report.html`;
    history.replaceState(null, "", `#${file.folder}`);
  }
  frame.replaceWith(fresh);
  frame = fresh;
}

function step(by) {
  const index = shown.indexOf(selected) + by;
  if (shown[index]) choose(index);
}

function tellReport(message) {
  if (selected) frame.contentWindow?.postMessage({ sha256: selected.sha256, ...message }, "*");
}

function sendMarks() {
  if (!selected) return;
  tellReport({ marks: Object.fromEntries(questions(selected).map((key) => [key, markOf(selected, key)])) });
}

function showMarks() {
  const flagged = files.filter((file) => file.findings.length);
  const done = flagged.filter(isReviewed).length;
  const ready = files.filter(isReviewed).length;
  byId("progress").textContent = `${done.toLocaleString("en")} of ${counted(flagged.length, "flagged file")} reviewed`;
  byId("export").textContent = ready ? `Export ${counted(ready, "label")}` : "Export labels";
  byId("export").disabled = !ready;
  draw();
  sendMarks();
}

const KEYS = new Map([
  ["j", () => step(1)],
  ["k", () => step(-1)],
  ["ArrowDown", () => step(1)],
  ["ArrowUp", () => step(-1)],
  ["Enter", () => document.body.classList.add("reading")],
  ["/", () => byId("search").focus()],
]);

addEventListener("keydown", (event) => {
  const key = shortcut(event);
  if (event.target.id === "search") {
    if (!event.isComposing && ["Enter", "ArrowDown"].includes(key)) list.focus();
    return;
  }
  const isForControl = key?.length > 1 && event.target.matches("select, button, a");
  if (!key || isForControl) return;
  if (key.length === 1 && event.target.matches("select")) event.preventDefault(); // or "c" would pick "Clear"
  if (!KEYS.has(key)) return tellReport({ press: { key, repeat: event.repeat } });
  event.preventDefault();
  KEYS.get(key)();
});

addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow || data.sha256 !== selected?.sha256) return;
  if (data.key) return KEYS.get(data.key)?.();
  if (!questions(selected).includes(data.finding)) return;
  setMark(selected, data.finding, data.value);
  showMarks();
});

addEventListener("storage", () => {
  loadMarks(); // changed in another tab
  showMarks();
});
addEventListener("resize", draw);
list.onscroll = draw;
list.onclick = ({ target }) => {
  const row = target.closest(".row");
  if (!row) return;
  choose(row.ariaPosInSet - 1);
  document.body.classList.add("reading");
};
byId("back").onclick = () => {
  document.body.classList.remove("reading");
  choose(Math.max(shown.indexOf(selected), 0));
};
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("filters").oninput = () => applyFilters();
byId("filters").onsubmit = (event) => event.preventDefault();
byId("export").onclick = () => download("labels.json", labels(files));

loadMarks();
applyFilters(files.find((file) => `#${file.folder}` === location.hash));
showMarks();
