// The controls: drawing the scene, the camera, and the panel. Text from the catalog only ever becomes a text node.

const byId = (id) => document.getElementById(id);
const [canvas, picture, panel, search] = ['canvas', 'picture', 'panel', 'search'].map(byId);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS(canvas.namespaceURI, tag), attributes, children);

// Drawing

let shownNodes = [];
let shownLinks = [];
let chosen = null;
let found = [];
const nodeOf = new WeakMap();
const isFolded = (node) => node.plan && !node.open;

function drawNode(node) {
  const {x, y, width, height} = node.frame;
  const folded = isFolded(node);
  const classes = [...node.classes, node.open && 'open', folded && 'folded', folded && node.holdsCycle && 'cycle'];
  const names = classes.filter(Boolean).join(' ');
  node.element = svg('g', {class: names, transform: `translate(${x} ${y})`, tabindex: 0, role: 'button'},
    svg('title', {}, node.id),
    folded && svg('rect', {x: 3, y: 3, width, height, rx: 6}),
    svg('rect', {width, height, rx: 6}),
    svg('text', {class: 'kind', x: textInset, y: 15}, node.kind),
    svg('text', {class: 'name', x: textInset, y: 29}, node.name),
    node.plan && svg('g', {class: 'toggle', transform: `translate(${node.width - 15} 19)`},
      svg('circle', {r: 8}), svg('path', {d: folded ? 'M-4 0h8M0-4v8' : 'M-4 0h8'})));
  if (node.plan) node.element.setAttribute('aria-expanded', !folded);
  nodeOf.set(node.element, node);
  return node.element;
}

function arrow(classes, title, points) {
  const {line, head} = curve(points);
  return svg('g', {class: ['link', ...classes].join(' ')},
    svg('title', {}, title), svg('path', {class: 'line', d: line}), svg('path', {class: 'head', d: head}));
}

function drawLink(link) {
  const has = (name) => (part) => part.classes.includes(name);
  const classes = [
    ...['refreshes', 'cycle'].filter((name) => link.parts.some(has(name))),
    ...['automatic', 'holds', 'implied'].filter((name) => link.parts.every(has(name))),
  ];
  const why = link.parts.length > 1 ? counted(link.parts.length, 'edge') : link.parts[0].why;
  const points = route(link);
  const backward = points.at(-1)[0] < points[0][0];
  if (backward && !classes.includes('cycle') && [link.from, link.to].some(isFolded)) classes.push('returning');
  link.element = arrow(classes, `${link.from.id} → ${link.to.id} (${why})`, points);
  return link.element;
}

function draw() {
  measure(root);
  shownNodes = place(root, []);
  shownLinks = liftLinks();
  picture.replaceChildren(svg('g', {}, shownNodes.map(drawNode)), svg('g', {}, shownLinks.map(drawLink)));
  for (const red of picture.querySelectorAll('.link.cycle')) red.parentNode.append(red);
  mark();
}

const crosses = (link, node) =>
  link.from === node || link.to === node || isWithin(link.from, node) !== isWithin(link.to, node);

// mark lights up the chosen node with its links, and what the search has found.
function mark() {
  const holdsFound = new Set(found.map(shownAs));
  const shown = chosen && shownAs(chosen);
  for (const node of shownNodes) {
    node.element.classList.toggle('found', holdsFound.has(node));
    node.element.classList.toggle('chosen', node === shown);
  }
  for (const link of shownLinks) link.element.classList.toggle('chosen', !!shown && crosses(link, shown));
  picture.classList.toggle('choosing', !!picture.querySelector('.link.chosen'));
}

// The camera

const camera = {x: 0, y: 0, scale: 1};
const margin = 28;

function move(x, y, scale = camera.scale) {
  Object.assign(camera, {x, y, scale});
  picture.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
}

const scaleToFit = ({width, height}) => Math.max(0.002,
  Math.min((canvas.clientWidth - 2 * margin) / (width || 1), (canvas.clientHeight - 2 * margin) / (height || 1)));

// look centres a frame. If it is larger than the window, its top left corner shows.
function look(frame, scale) {
  const start = (room, length) => Math.max((room - length * scale) / 2, margin);
  move(start(canvas.clientWidth, frame.width) - frame.x * scale,
    start(canvas.clientHeight, frame.height) - frame.y * scale, scale);
}

function fit() {
  look({x: 0, y: 0, ...root.size}, Math.min(scaleToFit(root.size), 1.25));
}

function isInView({x, y, width, height}) {
  const [left, top] = [camera.x + x * camera.scale, camera.y + y * camera.scale];
  return left >= 0 && top >= 0 &&
    left + width * camera.scale <= canvas.clientWidth && top + height * camera.scale <= canvas.clientHeight;
}

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const scale = Math.min(Math.max(camera.scale * factor, Math.min(scaleToFit(root.size), 0.2) / 2), 4);
  move(x - (x - camera.x) * scale / camera.scale, y - (y - camera.y) * scale / camera.scale, scale);
}

// Folding

const legible = 0.6;

// toggle keeps the node's corner where it is on the screen, unless that hides part of it.
function toggle(node) {
  const before = node.frame;
  node.open = !node.open;
  draw();
  move(camera.x + (before.x - node.frame.x) * camera.scale, camera.y + (before.y - node.frame.y) * camera.scale);
  if (!isInView(node.frame)) look(node.frame, Math.min(Math.max(scaleToFit(node.frame), legible / 2), camera.scale));
  node.element.focus({preventScroll: true});
}

function setOpen(list, open) {
  for (const node of list) node.open = open(node);
  draw();
  fit();
}

function reveal(node) {
  for (let outer = node.parent; outer; outer = outer.parent) outer.open = true;
  draw();
  choose(node);
  look(node.frame, Math.max(Math.min(scaleToFit(node.frame), 1), legible));
}

// The panel

function button(text, action, attributes = {}) {
  const element = html('button', attributes, text);
  element.addEventListener('click', action);
  return element;
}

function showPanel(...content) {
  panel.hidden = content.length === 0;
  panel.replaceChildren(html('div', {}, button('×', dismiss, {class: 'close', 'aria-label': 'Close'}), ...content));
  panel.scrollTop = 0;
}

function dismiss() {
  search.value = '';
  found = [];
  choose(null);
}

const entry = (node, note) => html('li', {}, button(node.id, () => reveal(node)), note && html('small', {}, note));

// section lists the first items, and the rest on demand.
function section(title, items, describe) {
  const first = 30;
  const list = html('ul', {}, items.slice(0, first).map(describe));
  if (items.length > first) {
    list.append(html('li', {}, button(`${items.length - first} more…`, () => {
      list.lastChild.remove();
      fill(list, {}, items.slice(first).map(describe));
    })));
  }
  return items.length > 0 && [html('h3', {}, title), list];
}

// neighbours lists the far ends of the links that reach a node, what it holds or what holds it.
function neighbours(title, node, near, far) {
  const counts = (link) => !link.classes.includes('holds') &&
    (isWithin(node, link[near]) || isWithin(link[near], node) && !isWithin(link[far], node));
  const ends = new Map();
  for (const link of links.filter(counts)) {
    if (!ends.has(link[far])) ends.set(link[far], []);
    ends.get(link[far]).push(link);
  }
  return section(title, [...ends], ([end, [link, ...more]]) => entry(end, more.length > 0
    ? counted(more.length + 1, 'edge')
    : link.why + (link[near] === node ? '' : `, through ${link[near].id}`)));
}

function choose(node) {
  chosen = node;
  mark();
  if (!node) return search.value.trim() ? showFound() : showPanel();
  const containers = links.filter((link) => link.to === node && link.classes.includes('holds')).map((link) => link.from);
  for (let outer = node.parent; outer !== root; outer = outer.parent) {
    if (!outer.classes.includes('group')) containers.push(outer);
  }
  const facts = [node.type, node.holds && `holds ${counted(node.holds, 'resource')}`, node.place];
  showPanel(
    html('h2', {}, node.id),
    html('p', {}, facts.filter(Boolean).join(' · ')),
    node.attributes && [html('h3', {}, 'Attributes'),
      html('dl', {}, node.attributes.map(([name, value]) => [html('dt', {}, name), html('dd', {}, value)]))],
    neighbours('Comes after', node, 'to', 'from'),
    neighbours('Comes before', node, 'from', 'to'),
    section('Inside', containers, (outer) => entry(outer)),
    section('Holds', node.children, (child) => entry(child)));
}

function showFound() {
  showPanel(html('h2', {}, `${found.length} found`), section('Resources', found, (node) => entry(node)));
}

// find wants each word in the id, the type or the file. Those with all in the id come first, the shortest leading.
function find() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const hasAll = (text) => words.every((word) => text.toLowerCase().includes(word));
  const distance = (node) => (hasAll(node.id) ? node.id.length : Number.MAX_SAFE_INTEGER);
  found = nodes.filter((node) => words.length > 0 && !node.classes.includes('group') &&
    hasAll(`${node.id} ${node.type} ${node.place ?? ''}`)).sort((a, b) => distance(a) - distance(b));
  choose(null);
}

function showCycles() {
  const named = new Map(nodes.map((node) => [node.id, node]));
  const describe = ({from, text, place}) =>
    html('li', {}, named.has(from) ? button(text, () => reveal(named.get(from))) : text, html('p', {}, place));
  showPanel(html('h2', {}, counted(data.cycles.length, 'cycle')),
    data.cycles.map((steps) => section('The way round', steps, describe)));
}

// Events

const pointers = new Map();
let dragged = 0;
const nodeAt = (event) => nodeOf.get(event.target.closest('.node'));

function zoomAt(factor, clientX, clientY) {
  const {left, top} = canvas.getBoundingClientRect();
  zoom(factor, clientX - left, clientY - top);
}

canvas.addEventListener('pointerdown', (event) => {
  if (event.button === 0) pointers.set(event.pointerId, event);
  dragged = 0;
});
addEventListener('pointermove', (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  pointers.set(event.pointerId, event);
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const other = [...pointers.values()].find((pointer) => pointer !== event);
  dragged += distance(event, last);
  if (other) zoomAt(distance(event, other) / (distance(last, other) || 1), other.clientX, other.clientY);
  else move(camera.x + event.clientX - last.clientX, camera.y + event.clientY - last.clientY);
});
for (const name of ['pointerup', 'pointercancel']) addEventListener(name, (event) => pointers.delete(event.pointerId));
canvas.addEventListener('wheel', (event) => {
  event.preventDefault();
  zoomAt(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.clientX, event.clientY);
}, {passive: false});
canvas.addEventListener('click', (event) => {
  const node = nodeAt(event);
  if (dragged > 4) return;
  if (event.target.closest('.toggle') || event.detail === 2 && node?.plan && node === chosen) toggle(node);
  else if (event.detail < 2) choose(node ?? null);
});
canvas.addEventListener('keydown', (event) => {
  const node = nodeAt(event);
  if (node && event.key === 'Enter') choose(node);
  if (node?.plan && event.key === ' ') toggle(node);
});
addEventListener('keydown', (event) => {
  const step = 80;
  const pan = (x, y) => () => move(camera.x + x * step, camera.y + y * step);
  const keys = event.target === search ? {Escape: dismiss, Enter: nextFound} : {
    Escape: dismiss, '/': () => search.select(), '+': () => zoom(1.3), '-': () => zoom(1 / 1.3), 0: fit,
    ArrowLeft: pan(1, 0), ArrowRight: pan(-1, 0), ArrowUp: pan(0, 1), ArrowDown: pan(0, -1),
  };
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});

function nextFound() {
  if (found.length > 0) reveal(found[(found.indexOf(chosen) + 1) % found.length]);
}

function reset() {
  dismiss();
  if (data.cycles.length > 0) showCycles();
  setOpen(nodes, (node) => node.openAtFirst);
}

search.addEventListener('input', find);
for (const [id, action] of Object.entries({
  fold: () => setOpen(shownNodes.filter((node) => !node.children.some((child) => child.open)), () => false),
  unfold: () => setOpen(shownNodes, (node) => !!node.plan),
  in: () => zoom(1.3),
  out: () => zoom(1 / 1.3),
  fit,
  cycles: showCycles,
  reset,
})) byId(id).addEventListener('click', action);

byId('summary').textContent = data.summary;
Object.assign(byId('cycles'), {hidden: data.cycles.length === 0, textContent: counted(data.cycles.length, 'cycle')});
fill(byId('legend'), {}, data.legend.map(([name, text]) =>
  html('span', {}, svg('svg', {}, arrow([name], text, [[0, 5, 1], [30, 5, 1]])), text)));
reset();
