// Small pieces of page. Text enters the document only as text nodes and attribute values, never as markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, `${value}`);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Attributes} attributes @param {() => void} action @param {Child[]} children */
function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * A table that scrolls sideways if it must.
 * @param {Child[]} headings @param {Node[]} rows
 */
function table(headings, rows, kind = "") {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = fill(html("tbody"), {}, rows);
  return html("div", { class: `table ${kind}` }, html("table", {}, html("thead", {}, head), body));
}

/** @param {{status: string}} result */
const tone = (result) => (fails(result) ? "bad" : result.status === "Pass" ? "good" : "idle");

/** @param {{status: string}} result */
const badge = (result) => html("span", { class: `badge ${tone(result)}` }, result.status);

/**
 * How much of its limit a check used. A floor with no ideal above it is no allowance, and is only cleared.
 * @param {Check | undefined} check
 */
function margin(check) {
  const share = check?.share_of_limit;
  if (!check || share === undefined) return undefined;
  const title = `${check.name}: measured ${formatNumber(check.measured)}`;
  if (check.relation === "above" && check.ideal === undefined && check.status === "Pass") {
    const times = (check.measured ?? 0) / (check.limit ?? 0);
    const label = times > 0 && times < 1e6 ? `${formatNumber(times, 3)}× the floor` : "above the floor";
    return html("span", { class: "margin", title }, label);
  }
  const percent = share > 0 && share < 0.001 ? "<0.1%" : `${formatNumber(100 * share, 2)}%`;
  const label = share < 1 ? percent : share === Number.MAX_VALUE ? "over" : `${formatNumber(share, 3)}×`;
  const bar = html("span", { class: "bar" }, html("span", { style: `width: ${Math.min(share, 1) * 100}%` }));
  return html("span", { class: `margin ${tone(check)}`, title }, bar, label);
}

/** @param {string[]} ends */
function heatLegend([low, high]) {
  const stops = data.heat.filter((_, i) => i % 17 === 0).map((color) => `rgb(${color})`);
  const ramp = html("i", { style: `background: linear-gradient(90deg, ${stops})` });
  return html("span", { class: "legend", hidden: !low }, low, ramp, high);
}

/**
 * A line for a shell, with a button that copies it.
 * @param {string} line @param {string} [purpose]
 */
function command(line, purpose) {
  const code = html("code", {}, line);
  const copy = button(
    { "aria-label": "Copy the command" },
    async () => {
      getSelection()?.selectAllChildren(code); // Where the clipboard is closed to us, Ctrl-C now does it.
      await navigator.clipboard?.writeText(line);
    },
    "Copy",
  );
  return html("div", { class: "command" }, purpose && html("span", { class: "dim" }, purpose), code, copy);
}

/** @param {ImageFiles} image @param {string} label */
const thumbnail = ({ picture }, label) =>
  picture !== "" &&
  html("img", { loading: "lazy", decoding: "async", src: fileUrl(picture), alt: label, title: label });

/**
 * @param {string} name @param {(value: string) => void} choose
 */
function menu(name, choose) {
  const element = html("select", { name });
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * Gives a menu its choices. One that has them already is left alone, since it may be open.
 * @param {HTMLSelectElement} element @param {string[]} choices @param {string} chosen
 */
function offer(element, choices, chosen) {
  const all = [...new Set([...choices, chosen])];
  if (all.join("\n") !== Array.from(element.options, (option) => option.value).join("\n")) {
    element.replaceChildren(...all.map((value) => html("option", { value }, value)));
  }
  if (element.value !== chosen) element.value = chosen;
  element.disabled = all.length < 2;
}
