// A referee for Snap that shares no code with tabletop. It needs only Node.js:
//
//     tabletop game conform snap -- node examples/snap-referee.js

"use strict";

const ROTATIONS = [0, 90, 180, 270];
// Each connection, clockwise: its cell's offset in the tile, and the way that it faces.
const LYING = [[0, 0, 0, -1], [1, 0, 0, -1], [1, 0, 1, 0], [1, 0, 0, 1], [0, 0, 0, 1], [0, 0, -1, 0]];
const UPRIGHT = [[0, 0, 1, 0], [0, 1, 1, 0], [0, 1, 0, 1], [0, 1, -1, 0], [0, 0, -1, 0], [0, 0, 0, -1]];

// "A1 R.GY.R 16 3h 4t", "A2 R+.-.+.-.+.- 1h" or "T1 tiger".
function parseTile(line) {
  const [name, ...words] = line.split(" ");
  const [edges = "......", ...segments] = words.filter((word) => word !== "tiger");
  return {
    name,
    tiger: words.includes("tiger"),
    labels: edges.match(/.[+-]?/g),
    segments: segments.map((word) => ({
      connections: word.match(/\d/g).map((digit) => digit - 1),
      head: word.includes("h"),
      tail: word.includes("t"),
    })),
  };
}

const mate = (label) => label.replace(/[+-]/, (sign) => (sign === "+" ? "-" : "+"));

// The six connections of a tile at a place.
function sidesOf(tile, { x, y, rotation }) {
  const shape = rotation % 180 ? UPRIGHT : LYING;
  return tile.labels.map((label, index) => {
    const [cx, cy, dx, dy] = shape[(index + (rotation >= 180 ? 3 : 0)) % 6];
    const segment = tile.segments.find((each) => each.connections.includes(index));
    return { tile, label, segment, cell: `${x + cx},${y + cy}`, facing: `${x + cx + dx},${y + cy + dy}` };
  });
}

class Snap {
  constructor({ players, setup, options = {} }) {
    this.drawOne = Boolean(options.draw_one);
    this.stack = setup.tiles.map(parseTile);
    this.hands = players.map(() => this.stack.splice(0, this.drawOne ? 0 : 3));
    this.scores = players.map(() => 0);
    this.turn = 0;
    this.sides = [];
    this.sidesAt = new Map();
    this.lay(this.stack.shift(), { x: 0, y: 0, rotation: 0 });
  }

  get playable() {
    return this.drawOne ? this.stack.slice(0, 1) : this.hands[this.turn];
  }

  get over() {
    const waiting = this.drawOne ? this.stack : this.hands.flat();
    return waiting.every((tile) => this.places(tile).length === 0);
  }

  across(side) {
    return this.sidesAt.get(side.facing)?.find((other) => other.facing === side.cell);
  }

  placeFault(tile, place) {
    const sides = sidesOf(tile, place);
    if (sides.some((side) => this.sidesAt.has(side.cell))) return "snap.overlap";
    const snaps = sides.filter((side) => this.across(side));
    if (snaps.length === 0) return "snap.touch";
    if (snaps.some((side) => this.across(side).label !== mate(side.label))) return "snap.color";
    return null;
  }

  // A tile that touches the table covers a cell that some connection faces.
  places(tile) {
    if (this.knownPlaces.has(tile)) return this.knownPlaces.get(tile);
    const near = new Map();
    for (const side of this.sides.filter((each) => !this.across(each))) {
      const [u, v] = side.facing.split(",").map(Number);
      for (const rotation of ROTATIONS) {
        for (const [x, y] of [[u, v], rotation % 180 ? [u, v - 1] : [u - 1, v]]) {
          near.set(`${x},${y},${rotation}`, { tile: tile.name, x, y, rotation });
        }
      }
    }
    this.knownPlaces.set(tile, [...near.values()].filter((place) => !this.placeFault(tile, place)));
    return this.knownPlaces.get(tile);
  }

  moves() {
    if (this.over) return [];
    const places = this.playable.flatMap((tile) => this.places(tile));
    return places.length ? places : [{ pass: true }];
  }

  // The id of the first rule that a move breaks, or null.
  fault(move) {
    const fault = this.turnFault(move);
    // A tile that fits shows that the game goes on, which saves a search.
    if ((fault || move.pass) && this.over) return "game.over";
    return fault;
  }

  turnFault(move) {
    if (move.pass) return this.playable.some((tile) => this.places(tile).length) ? "snap.pass" : null;
    const tile = this.playable.find((each) => each.name === move.tile);
    if (!tile) return "snap.tile";
    return this.placeFault(tile, move) ?? ("give_to" in move ? "double-snap.give" : null);
  }

  play(move) {
    if (move.pass) {
      if (this.drawOne) this.stack.push(this.stack.shift());
    } else {
      const pile = this.drawOne ? this.stack : this.hands[this.turn];
      const [tile] = pile.splice(pile.findIndex((each) => each.name === move.tile), 1);
      this.lay(tile, move);
      this.scores[this.turn] += this.pointsFor(tile);
      if (!this.drawOne) pile.push(...this.stack.splice(0, 1));
    }
    this.turn = (this.turn + 1) % this.hands.length;
  }

  lay(tile, place) {
    for (const side of sidesOf(tile, place)) {
      this.sides.push(side);
      this.sidesAt.set(side.cell, [...(this.sidesAt.get(side.cell) ?? []), side]);
    }
    this.knownPlaces = new Map();
  }

  neighbors(tile) {
    const own = this.sides.filter((side) => side.tile === tile);
    return own.flatMap((side) => this.across(side)?.tile ?? []);
  }

  pointsFor(tile) {
    let points = 0;
    for (const { tiles, length } of this.completeDragonsOn(tile.tiger ? this.neighbors(tile) : [tile])) {
      const doubled = !tile.tiger && tiles.some((each) => this.neighbors(each).some((other) => other.tiger));
      points += (length === 1 ? 1 : 2 * length) * (doubled ? 2 : 1);
    }
    return points;
  }

  *completeDragonsOn(tiles) {
    const seen = new Set();
    for (const first of tiles.flatMap((tile) => tile.segments)) {
      if (seen.has(first)) continue;
      const segments = new Set([first]);
      const sides = [];
      for (const segment of segments) {
        seen.add(segment);
        for (const side of this.sides.filter((each) => each.segment === segment)) {
          sides.push(side);
          if (this.across(side)) segments.add(this.across(side).segment);
        }
      }
      const closed = sides.every((side) => this.across(side));
      const has = (end) => sides.some((side) => side.segment[end]);
      if (closed && has("head") && has("tail")) {
        yield { tiles: sides.map((side) => side.tile), length: sides.length / 2 };
      }
    }
  }
}

function answer({ record, tries }) {
  const game = new Snap(record);
  for (const move of record.moves) {
    const rule = game.fault(move);
    if (rule) return { legal: false, rule };
    game.play(move);
  }
  const { over, scores } = game;
  const leaders = [...scores.keys()].filter((player) => scores[player] === Math.max(...scores));
  return {
    legal: true,
    tries: tries.map((move) => game.fault(move)).map((rule) => (rule ? { legal: false, rule } : true)),
    // The rest is optional.
    moves: game.moves(),
    over,
    to_move: over ? null : game.turn,
    scores,
    winners: over ? leaders : [],
    state: { hands: game.hands.map((hand) => hand.map((tile) => tile.name)) },
  };
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.protocol && message.game !== "snap") throw new Error("This referee plays only snap.");
  console.log(JSON.stringify(message.protocol ? { protocol: "tabletop.conform/1" } : answer(message)));
});
