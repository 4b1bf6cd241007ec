// Answers a position with one move, by two taps or a drag. Without this, each pick is a round trip.

const form = document.getElementById("frame");
let picked = null;
let pressed = null;

const pieceAt = (element) => element?.closest("#frame :is(button.card, [data-gap])");
const nameOf = (piece) => piece.dataset.card ?? piece.dataset.gap;
const targetsOf = (card) => card?.dataset.targets?.split(" ") ?? [];

function pick(card) {
  picked = card;
  for (const piece of form.querySelectorAll("[data-card], [data-gap]")) {
    piece.classList.toggle("selected", piece === card);
    piece.classList.toggle("target", targetsOf(card).includes(nameOf(piece)));
  }
}

function answer(card, target) {
  Object.assign(target, { name: "move", value: `${nameOf(card)}-${nameOf(target)}` });
  target.removeAttribute("form");
  form.requestSubmit(target);
}

document.addEventListener("click", (event) => {
  const piece = pieceAt(event.target);
  if (piece?.name === "move") return;
  if (piece) event.preventDefault();
  if (piece && targetsOf(picked).includes(nameOf(piece))) answer(picked, piece);
  else pick(piece === picked ? null : piece);
});

document.addEventListener("pointerdown", ({ target }) => (pressed = pieceAt(target)));

document.addEventListener("pointerup", ({ clientX, clientY }) => {
  const under = pieceAt(document.elementFromPoint(clientX, clientY));
  if (under && targetsOf(pressed).includes(nameOf(under))) answer(pressed, under);
});
