'use strict';

// The scene: where each node and link is, for what is open now. purser has arranged each container's children as if
// all were folded. This keeps that arrangement, and makes room in it.

const data = JSON.parse(document.getElementById('data').textContent);
const {nodeHeight, padding, header, footer, textInset, bandGap, leastGap, mostGap, heightPerGap} = data.measures;
const root = {children: [], plan: data.root, open: true, depth: 0, origin: {x: 0, y: 0}};
const nodes = data.nodes;
for (const node of nodes) {
  const parent = nodes[node.parent] ?? root;
  Object.assign(node, {parent, children: [], depth: parent.depth + 1, index: parent.children.length});
  node.openAtFirst = node.open;
  parent.children.push(node);
}
const links = data.links.map((link) => ({...link, from: nodes[link.from], to: nodes[link.to]}));
const half = (length) => Math.floor(length / 2);

// measure gives a node its size, and each slot in it a place. What grows pushes the rest of its column apart.
function measure(node) {
  node.size = {width: node.width, height: nodeHeight};
  if (!node.open) return;
  node.children.forEach(measure);
  node.slots = [];
  let width = 0;
  let height = -bandGap;
  for (const band of node.plan.bands) {
    const sizeOf = (slot) => node.children[slot]?.size ?? {width: 0, height: 0};
    const growthOf = (slot) => Math.max(sizeOf(slot).height - nodeHeight, 0);
    let top = Infinity;
    let bottom = -Infinity;
    for (const column of band.columns) {
      let shift = band.table ? 0 : -column.reduce((sum, slot) => sum + growthOf(slot), 0) / 2;
      for (const slot of column) {
        const y = node.plan.heights[slot] + shift + growthOf(slot) / 2;
        shift += growthOf(slot);
        node.slots[slot] = {y};
        top = Math.min(top, y - sizeOf(slot).height / 2);
        bottom = Math.max(bottom, y + sizeOf(slot).height / 2);
      }
    }
    const gap = band.table ? bandGap : Math.min(Math.max(Math.floor((bottom - top) / heightPerGap), leastGap), mostGap);
    let x = 0;
    for (const column of band.columns) {
      const widest = column.reduce((most, slot) => Math.max(most, sizeOf(slot).width), 0);
      for (const slot of column) node.slots[slot] = {x, y: node.slots[slot].y - top + height + bandGap, width: widest};
      x += widest + gap;
    }
    width = Math.max(width, x - gap);
    height += bandGap + bottom - top;
  }
  node.size = node === root
    ? {width, height: Math.max(height, 0)}
    : {width: Math.max(node.width, width + 2 * padding), height: 2 * half(header + height + footer + 1)};
}

// span returns the stretch of a slot's column, at the slot's height.
function span(container, slot) {
  const {x, y, width} = container.slots[slot];
  return {x: container.origin.x + x, y: container.origin.y + y, width};
}

// place gives a frame to each node that shows in a container, and adds it to a list.
function place(container, shown) {
  for (const node of container.children) {
    const {x, y, width} = span(container, node.index);
    node.frame = {x: x + half(width - node.size.width), y: y - node.size.height / 2, ...node.size};
    node.origin = {x: node.frame.x + padding, y: node.frame.y + header};
    shown.push(node);
    if (node.open) place(node, shown);
  }
  return shown;
}

function shownAs(node) {
  let shown = node;
  for (let outer = node.parent; outer; outer = outer.parent) if (!outer.open) shown = outer;
  return shown;
}

function isWithin(node, container) {
  while (node && node !== container) node = node.parent;
  return node === container;
}

// liftLinks returns one link for all those between two nodes that show.
function liftLinks() {
  const lifted = new Map();
  for (const link of links) {
    const [from, to] = [shownAs(link.from), shownAs(link.to)];
    if (from === to && (from !== link.from || to !== link.to)) continue;
    if (!lifted.has(from)) lifted.set(from, new Map());
    if (!lifted.get(from).has(to)) lifted.get(from).set(to, {from, to, parts: []});
    lifted.get(from).get(to).parts.push(link);
  }
  return [...lifted.values()].flatMap((ends) => [...ends.values()]);
}

// The rest is the twin of route.go, which explains it.

const side = (rectangle, direction) => rectangle.x + (direction > 0 ? rectangle.width : 0);

function through(points, container, lanes, direction) {
  for (const lane of lanes) {
    const stretch = span(container, lane);
    points.push([side(stretch, -direction), stretch.y, direction], [side(stretch, direction), stretch.y, direction]);
  }
}

function leave(node, common, direction, toItsSide) {
  if (node === common) return [[], node];
  let y = node.frame.y + node.frame.height / 2;
  for (const points = [[side(node.frame, direction), y, direction]]; ; node = node.parent) {
    const {parent, index} = node;
    points.push([side(span(parent, index), direction), y, direction]);
    if (parent === common && !toItsSide) return [points, node];
    through(points, parent, (direction > 0 ? parent.plan.exits : parent.plan.entries)[index], direction);
    y = points.at(-1)[1];
    points.push([side(parent.frame, direction), y, direction]);
    if (parent === common) return [points, node];
  }
}

function levelOf({from, to}) {
  if (from === to) return from.parent;
  while (from !== to) {
    if (from.depth > to.depth) from = from.parent;
    else to = to.parent;
  }
  return from;
}

function route(link) {
  const common = levelOf(link);
  const inward = link.from === common || link.to === common;
  const [points, from] = leave(link.from, common, 1, inward);
  const [last, to] = leave(link.to, common, -1, inward);
  if (!inward) {
    common.routes ??= new Map(common.plan.routes.map((way) => [`${way.from} ${way.to}`, way]));
    const way = common.routes.get(`${from.index} ${to.index}`);
    through(points, common, way.lanes, way.backward ? -1 : 1);
  }
  return points.concat(last.reverse().map(([x, y]) => [x, y, 1]));
}

function curve(points) {
  const turn = 20;
  let line = `M${points[0][0]} ${points[0][1]}`;
  for (let i = 1; i < points.length; i++) {
    const [[px, py, leaving], [x, y, arriving]] = [points[i - 1], points[i]];
    const reach = leaving === arriving ? half(Math.abs(x - px)) : turn;
    if (py !== y) line += `C${px + leaving * reach} ${py} ${x - arriving * reach} ${y} ${x} ${y}`;
    else if (px !== x) line += `H${x}`;
  }
  return {line, head: `M${points.at(-1)[0]} ${points.at(-1)[1]}l-8-4v8z`};
}

