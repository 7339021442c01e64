// Small DOM helpers. Text from the data is only ever set through textContent.

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function show(element, visible) {
  if (element.hidden === Boolean(visible)) element.hidden = !visible;
}

export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

export function copyOf(template) {
  return template.content.firstElementChild.cloneNode(true);
}

// Escape, or a press beside it, closes the dialog again.
export function openDialog(dialog) {
  dialog.onclick = ({ target, clientX: x, clientY: y, detail }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && detail < 2 && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };
  dialog.showModal();
}

// options: [value, label] pairs.
export function fillSelect(select, options, value) {
  const signature = JSON.stringify(options);
  if (select.signature !== signature) select.replaceChildren(...options.map(([key, label]) => new Option(label, key)));
  select.signature = signature;
  if (select.value !== value) select.value = value;
}

export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

const DRAG_THRESHOLD = { mouse: 4, touch: 8 }; // a tap is never quite still

// Follows one pointer from its pointerdown. Nothing is called unless it moves; Escape cancels.
export function drag(down, { start, move, end }) {
  const over = new AbortController();
  const options = { signal: over.signal, capture: true };
  let moving = false;
  const finish = (event) => {
    over.abort();
    if (moving) end(event);
  };
  const on = (type, handle) =>
    window.addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), options);
  on("pointermove", (event) => {
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!moving && Math.hypot(dx, dy) < (DRAG_THRESHOLD[down.pointerType] ?? DRAG_THRESHOLD.mouse)) return;
    if (!moving) start();
    moving = true;
    move(dx, dy, event);
  });
  on("pointerup", finish);
  on("pointercancel", () => finish(null));
  window.addEventListener("keydown", (event) => event.key === "Escape" && finish(null), options);
}
