// The duellists' tiles. Their size is chosen when the console opens or the phone is turned, and at
// no other time, so that none moves under a thumb.
import { $, el, write } from "./draw.js";

// In rem.
const [GAP, ROOMY, NARROWEST, LOWEST, HIGHEST, HEADING] = [0.25, 8.5, 4.2, 2.75, 4.5, 2.2];

// By entrant's id. A tile whose entrant is undone leaves a gap.
const tiles = new Map();

export function drawTiles(entrants, chosen, pick) {
  for (const { id } of entrants.filter((entrant) => !tiles.has(entrant.id))) {
    const tile = el("button", { id: `car-${id}`, className: "car", onclick: () => pick(id) },
      el("b", {}, el("kbd"), el("span")),
      el("small", {}, el("i", { ariaHidden: "true" }, "M"), el("i", { ariaHidden: "true" }, "F"), el("span")),
      el("strong"),
    );
    tiles.set(id, tile);
    $("cars").append(tile);
  }
  for (const [id, tile] of tiles) {
    const entrant = entrants.find((each) => each.id === id);
    tile.classList.toggle("gone", !entrant);
    tile.setAttribute("aria-pressed", id === chosen);
    if (entrant) show(tile, entrant);
  }
}

function show(tile, entrant) {
  const [key, name, mobility, firepower, condition, score] = tile.querySelectorAll("kbd, span, i, strong");
  tile.classList.toggle("out", !entrant.running);
  tile.title = entrant.name;
  key.hidden = entrant.number > 10;
  write(key, String(entrant.number % 10));
  write(name, entrant.name);
  write(condition, entrant.condition + (entrant.multiplier === "1" ? "" : ` ×${entrant.multiplier}`));
  write(score, entrant.score);
  score.className = entrant.score.length > 4 ? "long" : "";
  mobility.className = entrant.mobility ? "" : "lost";
  firepower.className = entrant.firepower ? "" : "lost";
}

// The fewest columns that show everyone. A spare row, if there is room, waits for a late entrant.
function fit() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, room] = [$("floor").clientWidth / rem, $("floor").clientHeight / rem];
  const rowsIn = (columns) => Math.max(1, Math.ceil(tiles.size / columns));
  const heightIn = (columns) => (room + GAP) / rowsIn(columns) - GAP;
  let columns = Math.min(4, Math.max(2, Math.floor(width / ROOMY)));
  while (heightIn(columns) < LOWEST && width / (columns + 1) >= NARROWEST) columns += 1;
  const height = Math.max(LOWEST, Math.min(HIGHEST, Math.floor(heightIn(columns) * 16) / 16));
  const hasSpareSeat = rowsIn(columns) * columns > tiles.size;
  const all = rowsIn(columns) * (height + GAP) + (hasSpareSeat ? HEADING : height);
  $("cars").style.cssText = `--columns: ${columns}; --tile: ${height}rem; height: ${all}rem`;
  $("cars").classList.toggle("low", height < 4);
  $("cars").classList.toggle("narrow-tiles", width / columns < ROOMY);
}

// Not on a change of height alone, which a phone's keyboard or address bar makes.
export function fitTiles() {
  let width = innerWidth;
  fit();
  addEventListener("resize", () => {
    if (innerWidth !== width) fit();
    width = innerWidth;
  });
}
