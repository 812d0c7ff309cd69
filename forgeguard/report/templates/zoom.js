// A page, enlarged to fill the window: + and − zoom, dragging pans.
const dialog = document.querySelector("dialog");
const stage = dialog.querySelector(".stage");

function zoomTo(width, x, y) {
  const sheet = stage.firstChild;
  sheet.style.width = `${Math.min(Math.max(width, 200), 8000)}px`;
  stage.scrollTo(
    sheet.offsetLeft + x * sheet.offsetWidth - stage.clientWidth / 2,
    sheet.offsetTop + y * sheet.offsetHeight - stage.clientHeight / 2,
  );
}

function fractionsOf(element, x, y) {
  const box = element.getBoundingClientRect();
  return [(x - box.left) / box.width, (y - box.top) / box.height];
}

function zoomBy(factor) {
  const sheet = stage.firstChild;
  zoomTo(sheet.offsetWidth * factor, ...fractionsOf(sheet, stage.clientWidth / 2, stage.clientHeight / 2));
}

for (const view of document.querySelectorAll(".view:has(.picture)")) {
  const picture = view.querySelector(".picture");
  const open = (x, y) => {
    stage.replaceChildren(picture.cloneNode(true));
    dialog.showModal();
    stage.focus();
    zoomTo(Math.max(picture.querySelector("img").naturalWidth, 2 * picture.offsetWidth), x, y);
  };
  view.querySelector(".zoom").onclick = () => {
    const first = picture.querySelector(".mark")?.getBoundingClientRect();
    open(...(first ? fractionsOf(picture, first.left + first.width / 2, first.top) : [0.5, 0]));
  };
  picture.onclick = (event) => {
    if (!event.target.closest("a")) open(...fractionsOf(picture, event.clientX, event.clientY));
  };
}

dialog.onclick = ({ target }) => {
  if (target.value === "in") zoomBy(1.5);
  else if (target.value === "out") zoomBy(1 / 1.5);
  else if (target.value === "close" || target.closest("a")) dialog.close();
};
dialog.onkeydown = (event) => {
  const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
  if (factor) zoomBy(factor);
};
stage.onpointermove = (event) => {
  if (event.buttons === 1 && event.pointerType === "mouse") stage.scrollBy(-event.movementX, -event.movementY);
};
