// Glides cards from where they were last seen to where they now belong. Nothing waits for it.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const timing = (duration = 180) => ({ duration: stillness.matches ? 0 : duration, easing: "cubic-bezier(.25, .8, .35, 1)" });

/** A family's script may set this, to finish laying out a changed table before its cards are measured. */
export const layout = { settle() {} };

const RESIZED = 0.12; // More than a card swells by being picked.

const flights = new Map(); // Each moving card's animation.

const cardsIn = (area) => [...area.querySelectorAll(".card[id]")];
const stockSize = (area) => Number(area.querySelector(".stock")?.dataset.count ?? 0);

export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

/** How the table looks now, to be handed to glide() once it has changed. */
export function snapshot(area) {
  const stock = area.querySelector(".stock");
  const seen = (card) => ({
    ...centreOf(card),
    classes: card.className,
    leads: card.matches(".pending, .from, .dragged"),
  });
  return {
    cards: new Map(cardsIn(area).map((card) => [card.id, seen(card)])),
    stock: stock && centreOf(stock),
    stockSize: stockSize(area),
    isAtRest: [...flights.values()].every((flight) => flight.playState !== "running"),
  };
}

/** Animates the cards from `before`. `holds` says where to show those whose moves the server has yet to confirm. */
export function glide(area, before, holds = new Map()) {
  for (const card of flights.keys()) land(card);
  layout.settle();
  const cards = cardsIn(area).filter((card) => !card.matches(".dragged"));
  const homes = new Map(cards.map((card) => [card, centreOf(card)]));
  const dealtFrom = stockSize(area) < before.stockSize ? before.stock : null;

  for (const [card, home] of homes) {
    const from = before.cards.get(card.id) ?? dealtFrom ?? home;
    const to = holds.get(card) ?? home;
    if (isNear(from, home) && isNear(to, home) && !to.depth) continue;
    const leads = from.leads || to.depth > 0;
    const translation = ({ x, y }) => `${x - home.x}px ${y - home.y}px`;
    const options = { layer: leads ? 2 + (to.depth ?? 1) : null, stays: holds.has(card) };
    if (Math.abs(from.width / home.width - 1) > RESIZED) {
      fly(card, { translate: [from, to].map(translation), transform: [`scale(${from.width / home.width})`, "none"] }, options);
    } else if (leads || !card.closest("[data-wraps]") || !wrapsLine(from, to)) {
      fly(card, { translate: [from, to].map(translation) }, options);
    } else {
      // A card pushed over a line break follows the thread, rather than flying across the table.
      const entrance = { x: to.x + Math.sign(to.x - from.x) * home.width, y: to.y };
      fly(card, { translate: [entrance, to].map(translation), opacity: [0, 1] }, options);
    }
  }
  for (const [id, seen] of before.cards) if (!document.getElementById(id)) linger(seen);
}

const isNear = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < 1;
const wrapsLine = (from, to) => Math.abs(from.y - to.y) > from.height / 2 && Math.abs(from.x - to.x) > 3 * from.width;

/** Ends a card's glide at once. */
export function land(card) {
  flights.get(card)?.cancel();
  flights.delete(card);
  if (card.style.zIndex) card.style.zIndex = "";
}

// Only transforms and opacity are animated, which leaves the main thread free for the next tap.
function fly(card, keyframes, { layer, stays }) {
  const flight = card.animate(keyframes, { ...timing(), fill: stays ? "forwards" : "none" });
  if (layer) card.style.zIndex = layer;
  flights.set(card, flight);
  if (!stays) flight.onfinish = () => flights.get(card) === flight && land(card);
}

/** A card that has gone stays in sight until the one covering it has arrived. */
function linger({ x, y, width, height, classes }) {
  const ghost = document.createElement("span");
  ghost.className = `${classes.split(" ", 3).join(" ")} ghost`;
  ghost.append(document.createElement("i"));
  ghost.style.cssText = `left: ${x - width / 2}px; top: ${y - height / 2}px; --w: ${width}px; --h: ${height}px`;
  document.body.append(ghost);
  ghost.animate({ opacity: [1, 1, 0] }, { duration: timing().duration }).onfinish = () => ghost.remove();
}

export function celebrate() {
  if (stillness.matches) return;
  for (let count = 0; count < 60; count++) {
    const piece = document.createElement("i");
    piece.className = `confetti ${"CDHS"[count % 4]}`;
    piece.style.left = `${Math.random() * 94}vw`;
    document.body.append(piece);
    const fall = { translate: ["0 0", "0 110vh"], rotate: ["0deg", `${Math.random() * 720 - 360}deg`] };
    const pace = { duration: 1800 + Math.random() * 1600, delay: Math.random() * 900, easing: "ease-in" };
    piece.animate(fall, pace).onfinish = () => piece.remove();
  }
}
