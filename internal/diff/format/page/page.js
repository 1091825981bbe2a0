"use strict";
// Builds the page from its data. Text from the report only ever becomes a text node.
// Lists are built a batch at a time and folded parts when they open, so the size of the report hardly matters.

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const BATCH = { sections: 25, changes: 40, lines: 300, nodes: 200, refreshes: 8 };
const SIGNS = { added: "+", changed: "~", removed: "−" };
const FILTERS = {
  broken: "Newly failing", fixed: "No longer failing", added: "Added", changed: "Changed", removed: "Removed",
  container: "Containers", failing: "Failing on both sides",
};
// unfolded is null until the reader folds or unfolds everything.
const view = { words: [], marker: null, type: "", hidden: new Set(), unfolded: null };

const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function button(className, label, press) {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

// marked is an element of text, in which the words sought stand out.
function marked(tag, className, text) {
  const made = element(tag, className);
  (view.marker ? text.split(view.marker) : [text]).forEach((part, i) => made.append(i % 2 ? element("mark", "", part) : part));
  return made;
}

// batched fills parent with the first items, and returns a button for the next ones if there are any.
function batched(parent, items, size, build, start = 0) {
  const end = Math.min(items.length, start + size);
  parent.append(...items.slice(start, end).map(build));
  if (end === items.length) return null;
  const more = button("more", `Show more (${items.length - end} left)`, () => {
    more.remove();
    const next = batched(parent, items, Math.min(size * 2, 2000), build, end);
    if (parent === byId("sections") && next) nearing.observe(next);
  });
  parent.append(more);
  return more;
}

// The list of sections goes on by itself as the reader scrolls.
const nearing = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting && target.isConnected) {
      nearing.unobserve(target);
      target.click();
    }
  }
}, { rootMargin: "600px" });

function folding(className, summary, open, fill) {
  const made = element("details", className, summary);
  if (open) {
    made.open = true;
    fill(made);
  } else {
    made.addEventListener("toggle", () => fill(made), { once: true });
  }
  return made;
}

function searchButton(label, text) {
  return button("chip", label, () => {
    byId("search").value = text;
    show();
  });
}

function buildDiff(lines) {
  const box = element("div", "diff whole");
  const kinds = { "+": "added", "-": "removed", "@": "faint", "\\": "faint" };
  batched(box, lines, BATCH.lines, (line) => marked("pre", kinds[line[0]], line || " "));
  return box;
}

function buildRows(change) {
  const grid = element("div", "rows");
  for (const row of change.rows) {
    if (!row.name) {
      grid.append(marked("code", row.effect ? "whole effect" : "whole", row.text ?? ""));
      continue;
    }
    const value = marked("code", "value", row.text ?? "");
    if (row.origin) value.append(marked("span", "faint", `from ${row.origin}`));
    grid.append(marked("code", "name", row.name), value);
    if (row.diff) grid.append(buildDiff(row.diff));
  }
  return grid;
}

function buildChange(change, open) {
  const sign = element("code", "sign", SIGNS[change.action]);
  sign.title = change.action;
  const names = (change.rows ?? []).filter((row) => row.name).map((row) => row.name);
  const gist = names.slice(0, 4).join(", ") + (names.length > 4 ? ", …" : "");
  const what = element("span", "what", marked("code", "title", change.title),
    change.note && marked("span", "faint", change.note), gist && marked("span", "faint gist", gist));
  const summary = element("summary", "", sign, what, change.where && marked("code", "where", change.where));
  const className = `change ${change.action}${change.container ? " container" : ""}${change.rows ? "" : " bare"}`;
  return folding(className, summary, open, (made) => change.rows && made.append(buildRows(change)));
}

// buildNodes lists the nodes that the search names before the others.
function buildNodes(section) {
  return folding("nodes", element("summary", "", counted(section.nodes.length, "node")), false, (made) => {
    const isSought = (i) => view.words.some((word) => word.nodes[i]);
    const nodes = [...section.nodes.filter(isSought), ...section.nodes.filter((i) => !isSought(i))].map((i) => report.nodes[i]);
    batched(made.appendChild(element("div")), nodes, BATCH.nodes, (name) => searchButton(marked("span", "", name), name));
  });
}

function buildSection({ section, changes }) {
  const size = changes && element("span", "faint", counted(changes.length, "change"));
  const summary = element("summary", "", size, marked("span", "", section.heading));
  return folding(`section ${section.kind}`, summary, true, (made) => {
    if (!changes) made.append(marked("pre", "error", section.error ?? ""));
    if (section.nodes.length > 1) made.append(buildNodes(section));
    const isOpen = (change) => view.unfolded ?? (changes.length <= 20 && !change.container);
    if (changes) batched(made, changes, BATCH.changes, (change) => buildChange(change, isOpen(change)));
  });
}

const filterOf = (change) => (change.container ? "container" : change.action);

function textOf(change) {
  change.text ??= [change.title, change.where, change.note,
    ...(change.rows ?? []).flatMap((row) => [row.name, row.text, row.origin, row.diff?.join("\n")])].join("\n").toLowerCase();
  return change.text;
}

// matching returns what the filters leave of a section, or null. Each word must be in a change, or in one of its nodes.
function matching(section) {
  const words = view.words.filter((word) => !section.nodes.some((i) => word.nodes[i]));
  if (!section.changes) {
    const text = (section.error ?? "").toLowerCase();
    return !view.type && !view.hidden.has(section.kind) && words.every((word) => text.includes(word.text)) ? { section } : null;
  }
  const changes = section.changes.filter((change) => !view.hidden.has(filterOf(change)) &&
    (!view.type || change.type === view.type) && words.every((word) => textOf(change).includes(word.text)));
  return changes.length > 0 ? { section, changes } : null;
}

const nodeNames = report.nodes.map((name) => name.toLowerCase());
const countChanges = (sections) => sections.reduce((sum, each) => sum + (each.changes?.length ?? 0), 0);

function show() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  // With one node, its name would match everything.
  view.words = words.map((text) => ({ text, nodes: nodeNames.map((name) => nodeNames.length > 1 && name.includes(text)) }));
  const literal = (word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  view.marker = words.length > 0 ? new RegExp(`(${words.map(literal).join("|")})`, "i") : null;
  view.type = byId("type").value;

  const found = report.sections.map(matching).filter(Boolean);
  const [shown, all] = [countChanges(found), countChanges(report.sections)];
  byId("count").textContent = (shown === all ? "" : `${shown} of `) + counted(all, "change");
  nearing.disconnect();
  const main = byId("sections");
  main.replaceChildren();
  const more = batched(main, found, BATCH.sections, buildSection);
  if (more) nearing.observe(more);
  if (found.length === 0) main.append(element("p", "empty", "Nothing matches."));
}

function buildTools() {
  const sizes = new Map();
  const types = new Map();
  const add = (counts, key, n) => counts.set(key, (counts.get(key) ?? 0) + n);
  for (const section of report.sections) {
    if (!section.changes) add(sizes, section.kind, section.nodes.length);
    for (const change of section.changes ?? []) {
      add(sizes, filterOf(change), 1);
      add(types, change.type, 1);
    }
  }
  for (const type of [...types.keys()].sort()) byId("type").append(new Option(`${type} (${types.get(type)})`, type));
  for (const [kind, label] of Object.entries(FILTERS).filter(([kind]) => sizes.has(kind))) {
    const box = Object.assign(element("input"), { type: "checkbox", name: kind, checked: true });
    box.addEventListener("change", () => {
      view.hidden[box.checked ? "delete" : "add"](kind);
      show();
    });
    byId("filters").append(element("label", kind, box, `${label} ${sizes.get(kind)}`));
  }
  for (const [id, unfolded] of [["unfold", true], ["fold", false]]) {
    byId(id).addEventListener("click", () => {
      view.unfolded = unfolded;
      show();
    });
  }
  byId("search").addEventListener("input", show);
  byId("type").addEventListener("change", show);
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== byId("search")) {
      event.preventDefault();
      byId("search").focus();
    }
  });
  byId("tools").hidden = false;
}

function buildHeader() {
  if (report.refreshes.length > 0) byId("refreshes").append(element("span", "faint", "Refreshes"));
  batched(byId("refreshes"), report.refreshes, BATCH.refreshes, ({ ID: id, Nodes: nodes }) =>
    searchButton(report.nodes.length > 1 ? `${id} on ${counted(nodes, "node")}` : id, id));
  batched(byId("notes"), report.notes ?? [], BATCH.refreshes, (note) => element("p", "", note));
  byId("inert").remove();
}

buildHeader();
if (report.sections.length > 0) {
  buildTools();
  show();
}
