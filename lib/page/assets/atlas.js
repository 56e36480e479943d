// atlas.js - the map of the explored neighbourhood. Places keep their x and y where they have them,
// and are otherwise given positions as the player goes, so that the map gives nothing away.
/* exported Atlas */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {w: number, h: number}} Box */

class Atlas {
  static STRIDE = 84; // pixels between neighbours
  static ROOM = 30;

  /**
   * @param {Level} level
   * @param {Element} svg
   */
  constructor(level, svg) {
    this.level = level;
    this.svg = svg;
    /** @type {Map<number, Point>} */
    this.spots = new Map();
    this.gridded = level.nodes.some((node) => node.cell);
  }

  /**
   * @param {Game} game
   * @param {number} radius
   * @param {(edge: number) => void} go is called when a neighbouring place is clicked
   */
  draw(game, radius, go) {
    const { state } = game;
    const here = game.steps.map(({ node }) => node).filter((node) => this.level.nodes[node].place).pop() ?? state.at;
    const known = this.level.corridors.filter(({ from, edge }) =>
      state.flags.has(from) && !(state.blocker(edge) && this.level.edges[edge].hidden));
    const near = Atlas.distances(known, here, radius);
    const corridors = known.filter(({ from, to }) => near.has(from) && near.has(to));
    const boxes = this.arrange([...near.keys()], corridors);
    const open = game.exits().filter((edge) => !state.blocker(edge));

    this.svg.replaceChildren();
    this.frame([...boxes.values()]);
    for (const corridor of corridors) {
      const reverse = corridors.find(({ from, to }) => from === corridor.to && to === corridor.from);
      if (!reverse || corridor.edge <= reverse.edge) this.drawCorridor(state, corridor, boxes);
    }
    for (const [node, box] of boxes) {
      const way = corridors.find(({ to, edge }) => to === node && open.includes(edge));
      const group = this.drawPlace(node, box, node === here ? "here" : state.flags.has(node) ? "seen" : "unseen");
      group.classList.toggle("open", Boolean(way));
      if (way) group.addEventListener("click", () => go(way.edge));
    }
  }

  /**
   * How many corridors away each place is, nearest first.
   * @param {Corridor[]} corridors
   * @param {number} origin
   * @param {number} radius
   * @returns {Map<number, number>}
   */
  static distances(corridors, origin, radius) {
    const found = new Map([[origin, 0]]);
    for (const [node, distance] of found) {
      if (distance === radius) break;
      for (const { from, to } of corridors) {
        const next = from === node ? to : to === node ? from : node;
        if (!found.has(next)) found.set(next, distance + 1);
      }
    }
    return found;
  }

  /**
   * @param {number[]} places
   * @param {Corridor[]} corridors
   * @returns {Map<number, Box>} in pixels
   */
  arrange(places, corridors) {
    const { ROOM, STRIDE } = Atlas;
    this.settle(places, corridors);
    return new Map(places.map((node) => {
      const { x, y } = this.spot(node);
      const stride = this.gridded ? STRIDE / 2 : STRIDE;
      return [node, { x: x * stride - ROOM / 2, y: y * stride - ROOM / 2, w: ROOM, h: ROOM }];
    }));
  }

  /**
   * @param {number} node
   * @param {Point} beside where to start from, if the node has no position yet
   * @returns {Point}
   */
  spot(node, beside = { x: 0, y: 0 }) {
    const spot = this.level.nodes[node].cell ?? this.spots.get(node) ??
      { x: beside.x + Math.cos(node * 2.4) / 2, y: beside.y + Math.sin(node * 2.4) / 2 };
    this.spots.set(node, spot);
    return spot;
  }

  /**
   * Stress majorization: each place moves to where its distances best match those in the graph.
   * @param {number[]} places
   * @param {Corridor[]} corridors
   */
  settle(places, corridors) {
    for (const { from, to } of corridors) this.spot(to, this.spot(from));
    const loose = places.filter((node) => !this.level.nodes[node].cell)
      .map((node) => ({ spot: this.spot(node), node, wanted: Atlas.distances(corridors, node, Infinity) }));
    for (let round = 0; round < 60 && places.length > 1; round++) {
      for (const { spot, wanted } of loose) {
        const sum = { x: 0, y: 0, weight: 0 };
        for (const [other, distance] of wanted) {
          if (distance === 0) continue;
          const { x, y } = this.spot(other);
          const stretch = distance / (Math.hypot(spot.x - x, spot.y - y) || 1);
          sum.x += (x + (spot.x - x) * stretch) / distance ** 2;
          sum.y += (y + (spot.y - y) * stretch) / distance ** 2;
          sum.weight += 1 / distance ** 2;
        }
        Object.assign(spot, { x: sum.x / sum.weight, y: sum.y / sum.weight });
      }
    }
  }

  /** @param {Box[]} boxes */
  frame(boxes) {
    /** @type {(lows: number[], highs: number[]) => number[]} */
    const span = (lows, highs) => {
      const low = Math.min(...lows), high = Math.max(...highs);
      const size = Math.max(high - low + 90, 300);
      return [(low + high - size) / 2, size];
    };
    const [x, width] = span(boxes.map((box) => box.x), boxes.map((box) => box.x + box.w));
    const [y, height] = span(boxes.map((box) => box.y), boxes.map((box) => box.y + box.h));
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  }

  /**
   * @param {PlayState} state
   * @param {Corridor} corridor
   * @param {Map<number, Box>} boxes
   */
  drawCorridor(state, { from, to, edge, mark }, boxes) {
    const [a, b] = [from, to].flatMap((node) => boxes.get(node) ?? []).map(({ x, y, w, h }) => [x + w / 2, y + h / 2]);
    const style = state.blocker(edge) ? "untried locked" : state.flags.has(to) ? "known" : "untried";

    Atlas.add(this.svg, "polyline", { points: `${a} ${b}`, class: style });
    if (mark && state.flags.has(this.level.edges[edge].to)) {
      Atlas.add(this.svg, "text", { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, class: "encounter" }, mark);
    }
  }

  /**
   * @param {number} node
   * @param {Box} box
   * @param {string} style
   * @returns {Element}
   */
  drawPlace(node, { x, y, w, h }, style) {
    const { title, mark } = this.level.nodes[node];
    const group = Atlas.add(this.svg, "g", { class: `place ${style}` });

    Atlas.add(group, "rect", { x, y, width: w, height: h, rx: 7 });
    Atlas.add(group, "text", { x: x + w / 2, y: y + h / 2, class: "mark" }, style === "unseen" ? "?" : mark);
    if (style === "unseen") return group;
    Atlas.add(group, "title", {}, title);
    if (!this.gridded) {
      const caption = [...title].length > 20 ? `${[...title].slice(0, 19).join("")}\u2026` : title;
      Atlas.add(group, "text", { x: x + w / 2, y: y + h + 9, class: "caption" }, caption);
    }
    return group;
  }

  /**
   * @param {Element} parent
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {string} text
   * @returns {Element}
   */
  static add(parent, tag, attributes, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.textContent = text;
    return parent.appendChild(element);
  }
}
