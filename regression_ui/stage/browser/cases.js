// Following, moving, adding and removing a case, by pointer and by keyboard.
import { clamp, drag, show } from "./dom.js";
import { placesOf } from "./figure.js";
import { round } from "./format.js";
import { shareOf, valueAt } from "./geometry.js";
import { movePoint } from "./preview.js";
import { canEnlarge } from "./screens.js";
import * as whatIf from "./what-if.js";

const REACH = { mouse: 14, pen: 18, touch: 26 };
const ON_DOT = 6; // a tap that enlarges a panel picks a case only this close
const KEY_STEP = 0.02; // of an axis
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function canEdit({ answer, state, picture, stale }) {
  return Boolean(answer.layout.movable && !state.tool && picture.scene && !stale);
}

export function cases({ store, figure, find }) {
  const handle = find(".case-handle");
  let active = figure.panels[0];
  let keyMove = null;
  let holdsDot = false;

  for (const panel of figure.panels) {
    const { plot, element } = panel;
    plot.addEventListener("pointermove", (event) => {
      if (store.busy || event.pointerType === "touch" || event.buttons) return;
      const hovered = rowNear(panel, event);
      if (hovered === (store.ui.hovered ?? null)) return;
      if (hovered !== null) active = panel;
      store.note({ hovered });
    });
    plot.addEventListener("pointerleave", () => !store.busy && store.ui.hovered && store.note({ hovered: null }));
    plot.addEventListener("pointerdown", (down) => press(panel, down));
    // A finger on a dot drags it, and anywhere else it scrolls the page.
    plot.addEventListener("touchmove", (event) => holdsDot && event.cancelable && event.preventDefault(), {
      passive: false,
    });
    element.addEventListener("click", (event) => tap(panel, event));
    element.addEventListener("keydown", (event) => event.target === element && key(panel, event));
    element.addEventListener("keyup", (event) => event.key in ARROWS && endKeyMove());
    element.addEventListener("blur", endKeyMove);
  }

  function pointIn({ plot, frame }, { clientX, clientY }) {
    const { left, top } = plot.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    return {
      x,
      y,
      across: (x - frame.left) / (frame.right - frame.left),
      up: (frame.bottom - y) / (frame.bottom - frame.top),
    };
  }

  // In pixels, from the pointer to the dot of case i.
  function distanceFrom(panel, event) {
    const [{ frame }, { geometry }, { x, y }] = [panel, figure, pointIn(panel, event)];
    return (i) => Math.hypot(frame.x(geometry.x[i]) - x, frame.y(geometry.observed[i]) - y);
  }

  function nearest(distanceOf) {
    const distances = figure.geometry.x.map((_, i) => distanceOf(i));
    const distance = Math.min(...distances);
    return { distance, row: figure.geometry.rows[distances.indexOf(distance)] };
  }

  function rowNear(panel, event) {
    if (!figure.geometry || store.ui.adding || event.target.closest(".line-handle")) return null;
    const { distance, row } = nearest(distanceFrom(panel, event));
    return distance <= (REACH[event.pointerType] ?? REACH.touch) ? row : null;
  }

  // The case under a press: the selected one if the press is on its handle, even in a crowd.
  function rowPressed(panel, event) {
    const { hovered, selected } = store.ui;
    if (event.target !== handle) return rowNear(panel, event);
    const distance = distanceFrom(panel, event)(figure.geometry.rows.indexOf(selected));
    return distance < 4 ? selected : (hovered ?? selected);
  }

  // A move of one case, by shares of the axes from where it started. Null if it cannot move yet.
  function startMove(row) {
    const from = store.picture;
    const i = from.scene.rows.indexOf(row);
    if (!canEdit(store) || i < 0 || !(from.simple || from.basis)) return null;
    const { scene, decimals } = from;
    const base = store.edited ? from : { ...from, ghost: { scene, r2: from.numbers.r2 } };
    const shifted = (axis, value, shift, places) =>
      shift ? round(valueAt(axis, clamp(shareOf(axis, value) + shift, 0, 1)), places) : value;
    let cells = null;
    return {
      begin() {
        store.begin();
        Object.assign(store.ui, { selected: row, hovered: null, moving: row });
      },
      to(across, up) {
        const x = shifted(scene.xAxis, scene.x[i], from.simple ? across : 0, decimals.x);
        const y = shifted(scene.yAxis, scene.observed[i], up, decimals.y);
        cells = [[store.state.outcome, y], ...(x === scene.x[i] ? [] : [[scene.xVariable, x]])];
        store.preview({ picture: movePoint(base, i, x, y) });
      },
      end(keep) {
        const { picture } = store;
        store.end(keep && cells ? () => whatIf.move(store, row, cells, picture) : null);
        store.ui.moving = null;
      },
    };
  }

  function press(panel, down) {
    store.ui.justMoved = holdsDot = false;
    if (down.button !== 0 || store.busy) return;
    const row = rowPressed(panel, down);
    const move = row && startMove(row);
    if (!move) return;
    holdsDot = true;
    down.takenByCase = true; // so it does not turn a plane
    const { left, right, top, bottom } = panel.frame;
    const { scale } = figure.geometry.projection;
    drag(down, {
      start() {
        active = panel;
        move.begin();
      },
      move: (dx, dy) => move.to(dx / (right - left), -dy / (bottom - top) / scale),
      end(release) {
        store.ui.justMoved = true;
        move.end(Boolean(release));
      },
    });
  }

  function tap(panel, event) {
    if (!figure.geometry || event.target.closest(".line-handle")) return;
    if (!panel.plot.contains(event.target)) {
      if (canEnlarge(store)) store.note({ enlarged: panel.name });
      return;
    }
    if (store.ui.justMoved) return;
    active = panel;
    const { across, up } = pointIn(panel, event);
    if (store.ui.adding) addAt(clamp(across, 0, 1), up);
    else if (canEnlarge(store) && !store.ui.hovered) {
      const { distance, row } = nearest(distanceFrom(panel, event));
      store.note({ enlarged: panel.name, selected: distance < ON_DOT ? row : null, message: "" });
    } else store.note({ selected: rowPressed(panel, event), message: "" });
  }

  // The new case gets the values that put it under the pointer, and its others from the nearest case.
  function addAt(across, up) {
    if (!canEdit(store)) return;
    const { scene, decimals, simple, lever } = store.picture;
    const { x, observed, projection } = figure.geometry;
    const byHeight = scene.shape === "lines" ? 0.5 : 0; // there it picks the group
    const like = nearest((i) => Math.hypot(x[i] - across, byHeight * (observed[i] - up))).row;
    const [alongX, alongDepth] = scene.depth ? projection.floorAt(across).map((share) => clamp(share, 0, 1)) : [across];
    const height = clamp((up - projection.lift(alongX, alongDepth)) / projection.scale, 0, 1);
    const cells = [[store.state.outcome, round(valueAt(scene.yAxis, height), decimals.y)]];
    // The model may hold a logarithm, which has no values at or below 0.
    const valueOn = (axis, share, values, places) => {
      const [value, lowest] = [round(valueAt(axis, share), places), Math.min(...values)];
      return value <= 0 && lowest > 0 && !simple ? lowest : value;
    };
    const isNumber = scene.xVariable !== null && !scene.xAxis.holdsGroups;
    if (isNumber) cells.push([scene.xVariable, valueOn(scene.xAxis, alongX, scene.x, decimals.x)]);
    if (scene.depth)
      cells.push([scene.depth.variable, valueOn(scene.depth.axis, alongDepth, scene.depth.cases, decimals.depth)]);
    if (lever) {
      const i = scene.rows.indexOf(like);
      const value = lever.values[i] + (valueAt(scene.xAxis, across) - scene.fitted[i]) / lever.slope;
      cells.push([lever.variable, Number(value.toPrecision(6))]);
    }
    const row = whatIf.add(store, like, cells);
    // Within a group, and in case order, a place means nothing, so the case stays where it was put.
    const isFree = !isNumber && scene.view !== "predicted";
    const pin = isFree ? { places: placesOf(scene), x: valueAt(scene.xAxis, across) } : null;
    store.note({ adding: false, selected: row, pins: { ...store.ui.pins, [row]: pin } });
  }

  function key(panel, event) {
    const { ui } = store;
    const arrow = ARROWS[event.key];
    if (!figure.geometry || event.altKey) return;
    active = panel;
    if (arrow && event.shiftKey && ui.selected) nudge(arrow);
    else if (arrow) step(arrow[0] + arrow[1]);
    else if (event.key === "Enter" && ui.adding) addAt(0.5, 0.5);
    else if (["Delete", "Backspace"].includes(event.key) && ui.selected && canEdit(store))
      whatIf.remove(store, ui.selected);
    else if (event.key === "Escape" && (ui.selected || ui.adding) && !store.busy)
      store.note({ selected: null, adding: false });
    else return;
    event.preventDefault();
  }

  // Selects the next case from left to right, or the one before.
  function step(direction) {
    if (store.busy) return;
    const { x, rows } = figure.geometry;
    const order = [...rows.keys()].sort((a, b) => x[a] - x[b]);
    const at = order.indexOf(rows.indexOf(store.ui.selected));
    const next = at < 0 ? Math.min(0, direction) : (at + direction) % order.length;
    store.note({ selected: rows[order.at(next)], hovered: null, message: "" });
  }

  // A held key is one gesture, like a drag.
  function nudge([across, up]) {
    if (!keyMove) {
      const move = !store.busy && startMove(store.ui.selected);
      if (!move) return;
      move.begin();
      keyMove = { move, across: 0, up: 0 };
    }
    keyMove.across += across * KEY_STEP;
    keyMove.up += up * KEY_STEP;
    keyMove.move.to(keyMove.across, keyMove.up);
  }

  function endKeyMove() {
    const ending = keyMove;
    keyMove = null;
    ending?.move.end(true);
  }

  figure.afterPaint.push(() => {
    const i = figure.geometry?.rows.indexOf(store.ui.hovered ?? store.ui.selected) ?? -1;
    if (!active.width) active = figure.panels.find(({ width }) => width) ?? active;
    show(handle, i >= 0 && active.frame);
    if (handle.hidden) return;
    if (handle.parentElement !== active.plot) active.plot.append(handle);
    const { x, observed } = figure.geometry;
    handle.style.translate = `${active.frame.x(x[i])}px ${active.frame.y(observed[i])}px`;
  });

  return () => {
    handle.classList.toggle("movable", canEdit(store));
    for (const { plot } of figure.panels) plot.classList.toggle("adding", Boolean(store.ui.adding));
  };
}
