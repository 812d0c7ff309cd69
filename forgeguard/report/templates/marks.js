// The examiner's marks, and the labels that they make. A mark is keyed by the file's content and the finding's
// place, so it outlives a rescan but never passes to a changed file or another finding.
const STORED = "forgeguard.marks.v1:";
const marks = new Map();

const storageKey = (file, finding) => `${STORED}${file.sha256}:${finding}`;

function usingStorage(use) {
  try {
    use(localStorage);
  } catch {
    document.getElementById("unsaved").hidden = false; // blocked, or full
  }
}

function loadMarks() {
  usingStorage((storage) => {
    marks.clear();
    for (const key of Object.keys(storage)) if (key.startsWith(STORED)) marks.set(key, storage.getItem(key));
  });
}

function setMark(file, finding, value) {
  const key = storageKey(file, finding);
  if (value) marks.set(key, value);
  else marks.delete(key);
  usingStorage((storage) => (value ? storage.setItem(key, value) : storage.removeItem(key)));
}

const markOf = (file, finding) => marks.get(storageKey(file, finding));

// A clear file has one question, whether it is genuine. An unreadable or incomplete one has none.
const questions = (file) => (file.verdict === "clear" ? ["file"] : file.findings.map((finding) => finding.key));

const answers = (file) => questions(file).map((finding) => markOf(file, finding));

function isReviewed(file) {
  const given = answers(file);
  return given.length > 0 && given.every(Boolean);
}

// A label speaks for a whole file, so a file with one finding still open is left out.
function labels(files) {
  return {
    labels_version: 1,
    files: files.filter(isReviewed).map((file) => ({
      path: file.path,
      sha256: file.sha256,
      forgeries: file.findings
        .filter((finding) => markOf(file, finding.key) === "confirmed")
        .map(({ category, page, boxes }) => ({ category, page, boxes })),
      tags: { document: file.sha256 },
    })),
  };
}

function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type: "application/json" }));
  link.download = name;
  link.click();
}
