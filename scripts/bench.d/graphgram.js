// Prints graphgram's mean CPU milliseconds a graph, in process and without output.
// usage: GRAPHGRAM=CHECKOUT node graphgram.js GRAMMAR.json SEEDS [INPUT.json]
const fs = require("node:fs");
const path = require("node:path");

const checkout = path.resolve(process.env.GRAPHGRAM ?? ".");
const { Grammar, Matcher, registerNarrator } = require(checkout);
const graphlib = require(path.join(checkout, "node_modules/graphlib"));
const [grammarPath, seeds, inputPath] = process.argv.slice(2);

/** @param {string} file */
const read = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

const matcher = new Matcher();
registerNarrator(matcher, { disabled: true });
const grammar = new Grammar(read(grammarPath), { matcher });

let microseconds = 0;
for (let seed = 1; seed <= Number(seeds); seed++) {
  const graph = inputPath ? graphlib.json.read(read(inputPath)) : undefined;
  const before = process.cpuUsage();
  grammar.evolve({ seed, graph });
  const { user, system } = process.cpuUsage(before);
  microseconds += user + system;
}
console.log((microseconds / 1000 / Number(seeds)).toFixed(1));
