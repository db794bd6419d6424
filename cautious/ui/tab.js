// What only the browser can do for a visit: keep its key, hold a download until the page has
// caught up, and keep the history to one entry a place. tab.py is the other side.

const app = () => document.querySelector('[data-testid="stApp"]').dataset;
const isIdle = () => app().testScriptState === "notRunning";
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

async function until(isTrue) {
  while (!isTrue()) await pause(25);
}

// The tab's name outlasts a reload. Unlike cookies and web storage, it is not saved to disk.
const PREFIX = `cautious ${location.origin} `;
const heldKey = () => (window.name.startsWith(PREFIX) ? window.name.slice(PREFIX.length) : "");

// Asks for a run, and ends when it has begun.
async function echo(tab) {
  const key = String(Math.random());
  const asked = (tab.asked = key);
  tab.send({ kind: "echo", key });
  await until(() => tab.data.echo === key || tab.asked !== asked);
}

// Streamlit reconnects in silence, even to a server that no longer knows the tab.
function watchConnection(tab) {
  new MutationObserver(() => {
    if (app().testConnectionState === "CONNECTED") echo(tab);
  }).observe(document.querySelector('[data-testid="stApp"]'), {
    attributeFilter: ["data-test-connection-state"],
  });
}

// A link of ours opens in a new tab, which asks the tab in which it was just pressed for the key.
function shareWithLinks(tab, isNew) {
  const channel = new BroadcastChannel("cautious");
  const opened = performance.getEntriesByType("navigation")[0]?.name;
  const id = Math.random();
  let pressed = {};
  const note = ({ target }) => {
    const link = target.closest?.('a[target="_blank"]');
    if (link) pressed = { href: link.href, time: Date.now() };
  };
  document.addEventListener("pointerdown", note, true);
  document.addEventListener("click", note, true);
  channel.onmessage = ({ data }) => {
    if (isNew && data.to === id) tab.send({ kind: "branch", key: data.key });
    else if (data.href && data.href === pressed.href && Date.now() - pressed.time < 30_000) {
      pressed = {};
      channel.postMessage({ to: data.id, key: heldKey() });
    }
  };
  if (isNew) channel.postMessage({ href: opened, id });
}

// A download button holds the values of the run that drew it, and is replaced by the next run.
function holdDownloads(tab) {
  const nameOf = (target) =>
    target.closest?.('[data-testid="stDownloadButton"] button:enabled') &&
    [...target.closest('[data-testid="stElementContainer"]').classList].find((name) =>
      name.startsWith("st-key-"),
    );
  const held = new Set();
  let touched = 0;
  let press = null;

  async function download(name, wasTyping) {
    if (held.has(name)) return;
    held.add(name);
    if (wasTyping || Date.now() - touched < 1500) {
      await pause(250); // Tables and sliders report a moment after their last change.
      await echo(tab);
    }
    const holder = () => document.querySelector(`.${CSS.escape(name)}`);
    await until(() => isIdle() || holder()?.dataset.stale === "false");
    await pause(0);
    held.delete(name);
    [...(holder()?.querySelectorAll("button") ?? [])].find((each) => each.offsetParent)?.click();
  }

  const listen = (type, listener) => window.addEventListener(type, listener, true);
  listen("pointerdown", (event) => {
    const name = event.button === 0 && nameOf(event.target);
    const wasTyping = document.activeElement?.matches("input, textarea");
    press = name ? { name, wasTyping, x: event.clientX, y: event.clientY } : null;
  });
  // The button may have moved from under a slow click.
  listen("pointerup", (event) => {
    if (!press) touched = Date.now();
    else if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < 12 || nameOf(event.target))
      download(press.name, press.wasTyping);
    press = null;
  });
  listen("keydown", ({ target }) => {
    if (!nameOf(target)) touched = Date.now();
  });
  listen("click", (event) => {
    const name = event.isTrusted && nameOf(event.target);
    if (!name) return;
    event.stopPropagation();
    if (event.detail === 0) download(name, false); // By keyboard.
  });
}

// Streamlit adds an entry for each change of the address, so Back would step through moves of s.
function keepHistoryShort() {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    const [from, to] = [new URL(location), new URL(address, location)];
    const moved = ["data", "row", "lesson"].some((name) => {
      const [before, after] = [from, to].map((each) => each.searchParams.get(name));
      return before && after && before !== after;
    });
    if (moved || from.pathname !== to.pathname) push(state, title, address);
    else history.replaceState(state, title, address);
  };
}

export default function ({ data, setTriggerValue }) {
  const isFirst = !window.cautiousTab;
  const tab = (window.cautiousTab ??= {});
  const key = heldKey();
  Object.assign(tab, { data, send: (message) => setTriggerValue("message", message) });
  if (isFirst) {
    watchConnection(tab);
    shareWithLinks(tab, !key);
    holdDownloads(tab);
    keepHistoryShort();
  }
  if (data.forgotten) {
    window.name = "";
    location.replace(location.pathname);
  } else if (key && key !== data.key && !data.answered) {
    tab.send({ kind: "resume", key });
  } else {
    window.name = PREFIX + data.key;
    if (data.blank) until(isIdle).then(() => echo(tab));
    else if (data.waiting) tab.send({ kind: "new" });
  }
}
