// @ts-check
// The address holds the whole view: the controls in its query, and the open plan in its fragment.
const form = /** @type {HTMLFormElement} */ (document.querySelector(".filters"));
const count = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
const list = /** @type {HTMLElement} */ (document.querySelector(".plans"));
const none = /** @type {HTMLElement} */ (document.querySelector(".none"));
const controls = ["find", "show", "sort"].map((name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name)));
const [find, show, sort] = controls;
const plans = [.../** @type {NodeListOf<HTMLDetailsElement>} */ (list.querySelectorAll(".plan"))].map((row) => ({
  row,
  title: row.querySelector(".title")?.textContent ?? "",
  text: [".name", ".standing", ".findings"].map((part) => row.querySelector(part)?.textContent).join(" ").toLowerCase(),
}));

const { compare } = new Intl.Collator("en", { numeric: true });
/** @type {Map<string, (a: (typeof plans)[0], b: (typeof plans)[0]) => number>} */
const orders = new Map([
  ["activity", (a, b) => compare(b.row.dataset.last ?? "", a.row.dataset.last ?? "")],
  ["progress", (a, b) => Number(a.row.dataset.share) - Number(b.row.dataset.share)],
  ["title", (a, b) => compare(a.title, b.title)],
  ["path", (a, b) => compare(a.row.id, b.row.id)],
]);
let sortedBy = "";

/** Makes the list agree with the controls. @returns {void} */
function arrange() {
  const words = find.value.toLowerCase().split(/\s+/);
  for (const { row, text } of plans) {
    const isChosen = show.value === "attention" ? "attention" in row.dataset : ["", row.dataset.lifecycle].includes(show.value);
    row.hidden = !isChosen || !words.every((word) => text.includes(word));
  }
  if (sortedBy !== sort.value) {
    sortedBy = sort.value;
    list.append(...plans.toSorted(orders.get(sortedBy) ?? (() => 0)).map(({ row }) => row));
  }
  const shown = plans.filter(({ row }) => !row.hidden).length;
  count.value = `${shown < plans.length ? `${shown} of ` : ""}${plans.length} ${plans.length === 1 ? "plan" : "plans"}`;
  none.hidden = shown > 0;
}

/** Makes the address agree with the controls. @param {string} fragment @returns {void} */
function record(fragment) {
  const address = new URL(location.href);
  address.search = String(new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value])));
  address.hash = fragment;
  history.replaceState(null, "", address);
}

/** @returns {HTMLElement | null} */
function named() {
  // This decodes as `decodeURIComponent` does, but takes a stray `%` as it is.
  return document.getElementById(new URLSearchParams(`id=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id") ?? "");
}

/** Makes the page agree with the address. @returns {void} */
function follow() {
  const query = new URLSearchParams(location.search);
  for (const control of controls) {
    control.value = query.get(control.name) ?? "";
    // A list that was given a value which it does not offer would show none.
    control.value ||= "";
  }
  arrange();
  const target = named();
  if (!target) return;
  if (target.closest("[hidden]")) {
    find.value = show.value = "";
    arrange();
    record(location.hash);
  }
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  for (const earlier of list.querySelectorAll(".named")) earlier.classList.remove("named");
  target.classList.add("named");
  target.scrollIntoView({ block: target.matches("li") ? "center" : "start" });
  (target.querySelector("summary") ?? target).focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const control = /** @type {Element} */ (event.target).closest("a, .plan > summary");
  if (control instanceof HTMLAnchorElement) {
    const isWithin = /^[#?]/.test(control.getAttribute("href") ?? "");
    if (!isWithin || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (control.href !== location.href) history.pushState(null, "", control.href);
    follow();
  } else if (control?.parentElement instanceof HTMLDetailsElement) {
    const row = control.parentElement;
    if (!row.open) record(control.querySelector("a")?.hash ?? "");
    else if (row.contains(named())) record("");
  }
});
form.addEventListener("input", () => {
  arrange();
  record("");
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", follow);
// On its own way to a fragment the browser drops the focus, after `popstate`.
addEventListener("hashchange", follow);
follow();
