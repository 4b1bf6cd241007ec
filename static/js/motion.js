// Glides cards from where they were last seen to where they now belong. Nothing waits for it.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const timing = () => ({ duration: stillness.matches ? 0 : 180, easing: "cubic-bezier(.25, .8, .35, 1)" });

const cardsIn = (area) => [...area.querySelectorAll(".card[id]")];
const stockSize = (area) => Number(area.querySelector(".stock")?.textContent ?? 0);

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
  };
}

/** `holds` lists [card, destination] pairs: moves that the server has yet to confirm. */
export function glide(area, before, holds = []) {
  const cards = cardsIn(area).filter((card) => !card.matches(".dragged"));
  for (const card of cards) card.getAnimations().forEach((animation) => animation.cancel());
  const homes = new Map(cards.map((card) => [card, centreOf(card)]));
  const held = new Map();
  for (const [card, destination] of holds) held.set(card, held.get(destination) ?? centreOf(destination));
  const dealtFrom = stockSize(area) < before.stockSize ? before.stock : null;

  for (const [card, home] of homes) {
    const from = before.cards.get(card.id) ?? dealtFrom ?? home;
    if (held.has(card)) travel(card, home, from, held.get(card), { layer: 4, fill: "forwards" });
    else if (wrapsLine(card, from, home)) slideIn(card, Math.sign(home.x - from.x) * home.width);
    else if (Math.hypot(from.x - home.x, from.y - home.y) > 1) travel(card, home, from, home, { layer: from.leads ? 4 : 3 });
  }
  for (const [id, seen] of before.cards) if (!document.getElementById(id)) linger(seen);
}

function travel(card, home, from, to, { layer, fill = "none" }) {
  const at = ({ x, y }) => ({ translate: `${x - home.x}px ${y - home.y}px`, zIndex: layer });
  card.animate([at(from), at(to)], { ...timing(), fill });
}

/** A card pushed over a line break follows the thread, rather than flying across the table. */
function wrapsLine(card, from, home) {
  const changesLine = Math.abs(from.y - home.y) > home.height / 2;
  return card.closest(".row") && !from.leads && changesLine && Math.abs(from.x - home.x) > 3 * home.width;
}

function slideIn(card, offset) {
  card.animate({ translate: [`${offset}px 0`, "0 0"], opacity: [0, 1] }, timing());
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
