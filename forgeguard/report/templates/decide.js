// Inside the queue, a report offers Confirm and Dismiss. The queue keeps the marks, because browsers may give
// each local file a storage of its own.
const { sha256 } = document.querySelector("main").dataset;
const cards = [...document.querySelectorAll("[data-key]")];
let marks = null;
let current = 0;

const tellQueue = (message) => parent.postMessage({ sha256, ...message }, "*");

function select(index, scroll) {
  current = Math.min(Math.max(index, 0), cards.length - 1);
  cards.forEach((card, at) => card.classList.toggle("current", at === current));
  if (scroll) cards[current]?.scrollIntoView({ block: "nearest" });
}

function decideByKey(event, value) {
  const card = cards[current];
  if (event.repeat || !card?.querySelector(`[value=${value}]`)) return;
  const { top, bottom } = card.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) return select(current, true); // nothing is marked unseen
  tellQueue({ finding: card.dataset.key, value });
  select(current + 1, true);
}

function act(press) {
  if (press.key === "n" || press.key === "p") select(current + (press.key === "n" ? 1 : -1), true);
  else if (press.key === "c") decideByKey(press, "confirmed");
  else if (press.key === "d") decideByKey(press, "dismissed");
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent || source === window || data.sha256 !== sha256) return;
  if (data.press) return act(data.press);
  const firstWord = !marks;
  marks = data.marks;
  document.body.classList.add("queued");
  for (const card of cards) {
    for (const button of card.querySelectorAll(".decide button")) {
      button.ariaPressed = button.value === marks[card.dataset.key];
    }
  }
  const firstOpen = cards.findIndex((card) => !marks[card.dataset.key]);
  if (firstWord) select(firstOpen, firstOpen > 0);
});

cards.forEach((card, index) => {
  card.onclick = ({ target }) => {
    if (!marks) return;
    select(index, false);
    const button = target.closest(".decide button");
    if (button) tellQueue({ finding: card.dataset.key, value: button.ariaPressed === "true" ? null : button.value });
  };
});

addEventListener("hashchange", () => {
  const index = cards.indexOf(document.querySelector(":target"));
  if (marks && index >= 0) select(index, false);
});

addEventListener("keydown", (event) => {
  if (!marks || document.querySelector("dialog").open) return;
  const key = shortcut(event);
  if (!["j", "k", "/"].includes(key)) return act({ key, repeat: event.repeat });
  event.preventDefault();
  tellQueue({ key });
});
