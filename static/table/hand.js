// What a gesture means: the table's one state machine. It touches no page, and knows no rules.
//
// A hand is `held`, the picked card, and `unnamed`, the pile of a partner that a second tap took without touching it.
// A step gives the next hand, and at most one of `play`, `refuse` and `remark`.
// The table says which cards are free, and lists their targets. Only a listed move is ever played.

export const ALONE = ""; // The target of a king, and of the stock.
export const STOCK = "deal";

export function step(hand, gesture, table) {
  const { kind, piece, target } = gesture;
  if (kind === "tap" && isSpare(hand, gesture)) return hand;
  if (kind === "let go" || !piece) return {};
  if (kind === "tap") return tap(hand.held ?? gesture.hinted, gesture, table);
  if (kind === "lift") return pick(piece, table);
  if (table.targets(piece).includes(target)) return { play: [piece, target] };
  return target === ALONE ? { remark: "nowhere" } : { refuse: [piece, target] };
}

/** The rest of a gesture that is already complete. It lands on whatever has come under the finger. */
function isSpare({ held, unnamed }, { piece, pile, isRepeat, isSoon }) {
  if (isRepeat) return piece !== held && piece !== STOCK;
  return isSoon && unnamed !== undefined && pile === unnamed;
}

function tap(held, { piece, isRepeat, isWaiting }, table) {
  const targets = table.targets(piece);
  const only = targets.length === 1 ? targets[0] : undefined;
  if (piece === held) {
    if (targets.includes(ALONE)) return { play: [piece, ALONE] };
    return only ? { play: [piece, only], unnamed: table.pileOf(only) } : { held: isRepeat ? held : undefined };
  }
  if (held && table.targets(held).includes(piece)) return { play: [held, piece] };
  if (piece === STOCK) return { [only === ALONE ? "play" : "refuse"]: [STOCK, ALONE] };
  if (only === ALONE || (only && table.isOneTap)) return isWaiting ? { remark: "waiting" } : { play: [piece, only] };
  return held && !targets.length ? { refuse: [held, piece] } : pick(piece, table);
}

function pick(piece, table) {
  if (!table.isFree(piece)) return { remark: "covered" };
  const targets = table.targets(piece);
  if (!targets.length) return { held: piece, remark: "stuck" };
  return targets.includes(ALONE) ? { held: piece, remark: "choice" } : { held: piece };
}
