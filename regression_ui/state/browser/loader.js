// Streamlit sends this file with every note, so it only unpacks the note. The other files come once.
let tab = null;

async function start(code) {
  const load = (name) => import(URL.createObjectURL(new Blob([code[name]], { type: "text/javascript" })));
  const [{ Tab }, { Storage }] = await Promise.all(["tab.js", "storage.js", "shortcuts.js"].map(load));
  return new Tab(new Storage());
}

export default async function ({ data, setTriggerValue }) {
  const end = 4 + new DataView(data.buffer, data.byteOffset).getUint32(0, true);
  const note = JSON.parse(new TextDecoder().decode(data.subarray(4, end)));
  const send = (message) => setTriggerValue("message", message);
  if (note.code) tab ??= start(note.code);
  if (tab) (await tab).receive(note, data.subarray(end), send);
  else send({ needs_code: true });
}
