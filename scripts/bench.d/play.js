// Walks at random through the level of a page from gg-play --html, by the page's own rules.
// usage: play.js PAGE MOVES
const html = require("node:fs").readFileSync(process.argv[2], "utf8");
const level = JSON.parse(html.match(/<script id="level"[^>]*>([^<]*)/)[1]);
const scripts = html.slice(html.indexOf("<script>\n") + 8, html.lastIndexOf("new Page("));
const PlayState = new Function(`${scripts}; return PlayState;`)();

let state = new PlayState(level);
for (let moves = 0; moves < Number(process.argv[3]); moves++) {
  const open = state.spot.exits.filter((edge) => !state.blocker(edge));
  state.take(open[Math.floor(Math.random() * open.length)]);
  if (state.outcome !== "playing") state = new PlayState(level);
}
