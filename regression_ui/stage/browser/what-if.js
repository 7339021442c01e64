// What-if edits as plain lists: moved [row, column, value], added [row, the row it copies], removed rows.
import { NO_EDITS } from "./store.js";

// cells: [column, value] pairs.
function withCells(whatIf, row, cells) {
  const stays = ([other, column]) => other !== row || !cells.some(([name]) => name === column);
  return { ...whatIf, moved: [...whatIf.moved.filter(stays), ...cells.map((cell) => [row, ...cell])] };
}

export function move(store, row, cells, picture) {
  store.commit({ whatIf: withCells(store.state.whatIf, row, cells) }, picture);
}

// A new case takes its other values from the case `like`. Returns its row number.
export function add(store, like, cells) {
  const { whatIf } = store.state;
  const row = store.answer.nextRow + whatIf.added.length;
  const source = whatIf.added.find(([added]) => added === like)?.[1] ?? like;
  const inherited = whatIf.moved.filter(([moved]) => moved === like).map(([, ...cell]) => cell);
  const copied = withCells({ ...whatIf, added: [...whatIf.added, [row, source]] }, row, inherited);
  store.commit({ whatIf: withCells(copied, row, cells) });
  return row;
}

export function remove(store, row) {
  const { whatIf } = store.state;
  store.ui.selected = store.ui.hovered = null;
  if (!whatIf.removed.includes(row)) store.commit({ whatIf: { ...whatIf, removed: [...whatIf.removed, row] } });
}

export function keep(store) {
  if (!store.edited) return;
  store.adjust({}); // a server that has restarted meanwhile needs the edits first
  store.commit({ whatIf: NO_EDITS, seen: NO_EDITS, ownLine: null }, null, { keep: true });
}

export function reset(store) {
  if (store.edited) store.commit({ whatIf: NO_EDITS });
}
