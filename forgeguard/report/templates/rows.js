// The list of files. Only the rows in sight exist as elements, so its length costs nothing.
const ROW_HEIGHT = 80;
const SPARE_ROWS = 6;
const byId = (id) => document.getElementById(id);
const names = JSON.parse(byId("names").textContent);
const list = byId("list");
const drawn = new Map();

function reviewState(file) {
  const given = answers(file).filter(Boolean);
  if (!given.length) return "";
  if (!isReviewed(file)) return `${given.length} of ${file.findings.length} reviewed`;
  if (!file.findings.length) return "✓ Genuine";
  return given.includes("confirmed") ? "✓ Confirmed" : "✕ Dismissed";
}

function lead(file) {
  const kinds = new Set(file.findings.map((finding) => names[finding.category]));
  return [...kinds].join(", ") || file.problem || "No finding";
}

function newRow(file) {
  const row = byId("row").content.firstChild.cloneNode(true);
  const write = (selector, text) => (row.querySelector(selector).textContent = text);
  const cut = Math.max(file.name.lastIndexOf("/"), file.name.lastIndexOf("\\")) + 1;
  write(".name :first-child", file.name.slice(cut));
  write(".name :last-child", file.name.slice(0, cut));
  write(".lead", lead(file));
  write(".signed", names[file.verdict]);
  write(".score", file.verdict === "error" ? "" : file.score.toFixed(2));
  row.classList.add(file.verdict);
  row.title = file.name;
  const thumbnail = row.querySelector("img");
  thumbnail.onerror = () => thumbnail.remove();
  thumbnail.src = `${file.folder}/thumbnail.jpg`;
  return row;
}

function drawRows(shown, selected) {
  byId("rows").style.height = `${shown.length * ROW_HEIGHT}px`;
  const first = Math.max(Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
  const inSight = shown.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  for (const [file, row] of drawn) {
    if (inSight.includes(file)) continue;
    row.remove();
    drawn.delete(file);
  }
  inSight.forEach((file, offset) => {
    if (!drawn.has(file)) drawn.set(file, byId("rows").appendChild(newRow(file)));
    const row = drawn.get(file);
    const index = first + offset;
    Object.assign(row, { id: `row-${index}`, ariaSelected: file === selected, ariaPosInSet: index + 1, ariaSetSize: shown.length });
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    row.querySelector(".state").textContent = reviewState(file);
  });
  list.setAttribute("aria-activedescendant", drawn.get(selected)?.id ?? "");
}

function revealRow(index) {
  const top = index * ROW_HEIGHT;
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight), top);
}
