// Draws the console. Names and sentences are only ever set as text.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

// Redraws only what changed, so that a button is not replaced under a thumb.
const drawn = new Map();
export function fill(id, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  $(id).replaceChildren(...data.map(draw));
}

export function drawCars(entrants, chosen, pick) {
  fill("cars", entrants.map((entrant) => entrant.id), (id) => el("button", { id: `car-${id}`, onclick: () => pick(id) }));
  for (const entrant of entrants) {
    const half = (letter, has) => el("i", { className: has ? "has" : "lost", ariaHidden: "true" }, letter);
    const times = entrant.multiplier === "1" ? "" : ` ×${entrant.multiplier}`;
    const button = $(`car-${entrant.id}`);
    button.className = entrant.running ? "car" : "car out";
    button.setAttribute("aria-pressed", entrant.id === chosen);
    fill(button.id, [entrant], () =>
      el("span", {},
        el("b", {}, entrant.number <= 10 && el("kbd", {}, entrant.number % 10), entrant.name),
        el("small", {}, half("M", entrant.mobility), half("F", entrant.firepower), entrant.condition + times),
        el("strong", {}, entrant.score),
      ),
    );
  }
}

export function drawOutlook({ reports, due }, hint) {
  fill("now", [...due, hint].filter(Boolean), (text) => el("p", { className: "note" }, text));
  fill("outlook", reports, (one) => el("li", { className: one.alert ? "alert" : "" }, el("b", {}, one.name), ` ${one.state}`));
}

export function drawRecent(rows, act) {
  fill("recent", rows, (row) =>
    el("li", { className: row.state },
      el("span", {},
        row.state === "pending" && el("span", { className: "tag" }, "Pending"),
        ` ${row.text} `,
        row.detail && el("small", {}, row.detail),
      ),
      row.action && el("button", { className: "button slim", onclick: () => act(row) }, row.action),
    ),
  );
}
