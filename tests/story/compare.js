// usage: compare.js twin <WALKS    the page's Story repeats each walk that story_walk made
//        compare.js random COUNT   so do random worlds, which are also held to the plain rules
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const plain = require("./worlds.js");

const Story = new Function(`${fs.readFileSync(`${__dirname}/../../lib/story/assets/story.js`)}; return Story`)();
const parseLines = (text) => String(text).trim().split("\n").map((line) => JSON.parse(line));
const blank = { vector: {}, count: 0 };
const ENDLESS = 2 ** 31 - 1;

function checkTwin({ data, walk }) {
  const story = new Story(data);
  assert.ok(walk.some((step) => step.outcome));
  for (const { room, people, options, choice, outcome, state } of walk) {
    assert.deepEqual(story.people(room), people);
    assert.deepEqual(story.options(room), options);
    assert.throws(() => story.do(room, { person: people[0].name, path: [-1] }), /does not offer/);
    if (outcome) assert.deepEqual(story.do(room, options[choice]), outcome);
    assert.equal(JSON.stringify(story.state()), JSON.stringify(state));
    story.restore(story.state());
  }
}

function checkRanking(world, walk) {
  const memories = [blank, blank];
  let values = {};
  for (const { room, options, choice, state } of walk) {
    const paths = plain.rank(values, memories[room], world.characters[room]);
    assert.deepEqual(options.map((option) => option.path), paths.map((path) => path.map((a) => a.uid)));
    if (paths.length) ({ values, memory: memories[room] } = plain.imagine(values, memories[room], paths[choice], true));
    assert.deepEqual(Object.fromEntries(state.values.map((v) => [v.slice(0, 3).join("/"), v[3]])), values);
  }
}

// Every [values, gems from the room] that talk leads to, counting no further than the cap.
function reach(world, from, room, cap, pathsAt) {
  const seen = new Map([[JSON.stringify([Object.entries(from[0]).sort(), from[1]]), from]]);
  for (const [values, gems] of seen.values()) {
    for (const who of [0, 1]) {
      for (const path of pathsAt(values, who)) {
        const given = who === room ? path.reduce((sum, action) => sum + (action.gives?.gem ?? 0), 0) : 0;
        const next = [plain.imagine(values, blank, path, true).values, Math.min(cap, gems + given)];
        const key = JSON.stringify([Object.entries(next[0]).sort(), next[1]]);
        if (!seen.has(key)) seen.set(key, next);
      }
    }
  }
  return [...seen.values()];
}

function checkGifts(world, gifts, tally) {
  const cap = 5, any = (values, who) => plain.eligible(values, world.characters[who]);
  const sureIn = (room) => (values, who) => who !== room ? [] : any(values, who).filter((path, _, all) =>
    !plain.pathClass(path) || all.filter((p) => plain.pathClass(p) === plain.pathClass(path)).length === 1);
  const best = (states) => Math.max(...states.map(([, gems]) => gems));
  const giftOf = (room) => gifts.find((gift) => +gift.room === room) ?? { most: 0, proved: 0, lasting: 0 };
  const wins = (values, room) => reach(world, [values, 0], room, cap, sureIn(room))
    .filter(([, gems]) => gems >= Math.min(cap, giftOf(room).proved));

  for (const room of [0, 1]) {
    const { most, proved, lasting } = giftOf(room), states = reach(world, [{}, 0], room, cap, any);
    assert.equal(Math.min(cap, most), best(states));
    assert.ok(wins({}, room).some(([values]) => wins(values, 1 - room).length), "proved in either order");
    for (const state of states.filter(([, gems]) => gems < Math.min(cap, lasting)).slice(0, 30))
      assert.ok(best(reach(world, state, room, cap, sureIn(room))) >= Math.min(cap, lasting), "lasting");
    tally.add(most === 0 ? "never" : most === ENDLESS ? "endless" : "bounded");
    tally.add(lasting ? "lasting" : proved ? "proved" : "unproved");
  }
}

function checkRandom(count) {
  const worlds = Array.from({ length: count }, (_, seed) => plain.invent(seed)), tally = new Set();
  const input = worlds.map((world, seed) => {
    fs.writeFileSync("world.gg", JSON.stringify(world));
    return execFileSync("gg-story", ["-q", "cast", "world.gg", ...plain.names.map((name, i) => `--place=${name}=${i}`)],
      { input: `{"graph":{"seed":${seed}}}\n{"node":0,"label":{"type":"start"}}\n{"node":1}\n{"end":true}` });
  }).join("");
  parseLines(execFileSync("story_walk", ["gem"], { input, maxBuffer: 1e9 })).forEach((report, seed) => {
    console.log(`world ${seed}`);
    if (report.walk.some((step) => step.outcome)) checkTwin(report);
    checkRanking(worlds[seed], report.walk);
    checkGifts(worlds[seed], report.gifts, tally);
  });
  console.log([...tally].sort().join(" "));
}

if (process.argv[2] === "twin") parseLines(fs.readFileSync(0)).forEach(checkTwin);
else checkRandom(+process.argv[3]);
