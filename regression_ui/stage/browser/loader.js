// Streamlit sends this file with every answer, so it only opens the answer and starts the other modules.
const stages = new WeakMap();
let program = null;

// The JSON text of an answer, its bytes, and where in them the arrays start.
export function open(message) {
  const { buffer } = new Uint8Array(message);
  const length = new DataView(buffer).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length))), buffer, 4 + length];
}

// Gives each module an address in the browser's memory, and points its imports at the others.
function link(files, name, addresses = new Map()) {
  if (!addresses.has(name)) {
    const source = files[name].replace(/from "\.\/(.+?)"/g, (_, other) => `from "${link(files, other, addresses)}"`);
    const file = new Blob([`${source}\n//# sourceURL=stage/${name}`], { type: "text/javascript" });
    addresses.set(name, URL.createObjectURL(file));
  }
  return addresses.get(name);
}

async function start(compressed) {
  const code = await new Response(new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return { ...(await import(link(code.files, "main.js"))), code };
}

export default async function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const [header, buffer, arrays] = open(data);
  program ??= start(buffer.slice(-header.codeBytes));
  const loaded = await program;
  if (!stages.has(parentElement)) stages.set(parentElement, loaded.mount(parentElement, loaded.code));
  const stage = stages.get(parentElement);
  stage.receive(loaded.unpack(header, buffer, arrays), { setStateValue, setTriggerValue });
  return () => {
    if (parentElement.isConnected) return; // Streamlit also cleans up after a call that a newer answer overtook
    stages.delete(parentElement);
    stage.unmount();
  };
}
