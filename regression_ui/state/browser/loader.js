// Streamlit sends this file with every note, so it only unpacks the note. The other files come once.
const FILES = ["tab.js", "storage.js", "prefetch.js", "shortcuts.js"];
let [tab, latest, send] = [null, null, null];

async function start(code) {
  const load = (name) => import(URL.createObjectURL(new Blob([code[name]], { type: "text/javascript" })));
  const [{ Tab }, { Storage }, { prefetch }] = await Promise.all(FILES.map(load));
  prefetch(code.charts);
  return new Tab(new Storage());
}

export default async function ({ data, setTriggerValue }) {
  const end = 4 + new DataView(data.buffer, data.byteOffset).getUint32(0, true);
  const note = JSON.parse(new TextDecoder().decode(data.subarray(4, end)));
  if (!note.aside) send = (message) => setTriggerValue("message", message);
  // A note that stays on the page after a newer one comes by again when Streamlit redraws it.
  if (note.visit === latest?.visit && note.number < latest.number) return;
  latest = note;
  if (note.code) tab ??= start(note.code);
  if (tab) (await tab).receive(note, data.subarray(end), (message) => send(message));
  else send({ needs_code: true });
}
