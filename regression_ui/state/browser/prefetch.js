// Fetches a large script that a later page needs, once the first screen has had the line to itself.
const QUIET_MS = 5000;

export function prefetch(href) {
  if (navigator.connection?.saveData) return;
  // Safari ignores <link rel="prefetch">. A script that was fetched and read is in every browser's cache.
  const fetchIt = async () => (await fetch(href, { priority: "low" })).blob();
  setTimeout(() => fetchIt().catch(() => {}), QUIET_MS);
}
