// Streamlit sends this file with every answer, so it only unpacks the answer and starts the other modules.
const stages = new WeakMap();
let program = null;

// The reverse of encoder.py.
export function unpack(message) {
  const { buffer } = new Uint8Array(message);
  const length = new DataView(buffer).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  const revive = (value) => {
    if (value?.$array) return new Float64Array(buffer, 4 + length + value.$array[0], value.$array[1]);
    if (value && typeof value === "object") for (const key of Object.keys(value)) value[key] = revive(value[key]);
    return value;
  };
  const [answer, ...ahead] = revive(JSON.parse(text));
  return { ...answer, ahead };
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

export default async function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const answer = unpack(data);
  const { code } = answer;
  program ??= import(link(code.files, "main.js")).then(({ mount }) => ({ mount, code }));
  const loaded = await program;
  if (!stages.has(parentElement)) stages.set(parentElement, loaded.mount(parentElement, loaded.code));
  const stage = stages.get(parentElement);
  stage.receive(answer, { setStateValue, setTriggerValue });
  return () => {
    stages.delete(parentElement);
    stage.unmount();
  };
}
