// What a gesture means: the table's one state machine. It touches no page, and knows no rules.
//
// The state is called a hand. It has `held`, the picked card, or else `spent`: the target of a move that was
// played without a tap on that target. A step gives the next hand, and at most one of `play`, `refuse` and `remark`.
// The table says which cards are free, and lists their targets. Only a listed move is ever played.

export const ALONE = ""; // The target of a king, and of the stock.
export const STOCK = "deal";

// How long a finger that was already on its way to the target may take to land.
const MILLISECONDS_TO_FOLLOW = { secondTap: 600, oneTap: 350 };

export function step(hand, gesture, table) {
  const { kind, piece, target } = gesture;
  // Ignore the second tap of a double tap if another card has come under the finger.
  if (gesture.isRepeat && piece !== hand.held && piece !== STOCK) return hand;
  if (followsThrough(hand, gesture)) return { remark: "made" };
  if (kind === "let go" || !piece) return {};
  if (kind === "tap") return tap(hand.held ?? gesture.hinted, gesture, table);
  if (kind === "lift") return pick(piece, table);
  if (table.targets(piece).includes(target)) return { play: [piece, target] };
  return target === ALONE ? { remark: "nowhere" } : { refuse: [piece, target] };
}

const followsThrough = ({ spent }, { piece, pile, pause }) => spent && pause < spent.within && spent.place === (pile ?? piece);

/** In a row, which has no numbered piles, the card that moves takes its target's place. */
function shortcut(piece, target, table, within) {
  return { play: [piece, target], spent: target === ALONE ? undefined : { place: table.pileOf(target) ?? piece, within } };
}

function tap(held, { piece, isRepeat, isWaiting }, table) {
  const targets = table.targets(piece);
  const only = targets.length === 1 ? targets[0] : undefined;
  if (piece === held) {
    if (targets.includes(ALONE)) return { play: [piece, ALONE] };
    return only ? shortcut(piece, only, table, MILLISECONDS_TO_FOLLOW.secondTap) : { held: isRepeat ? held : undefined };
  }
  if (held && table.targets(held).includes(piece)) return { play: [held, piece] };
  if (piece === STOCK) return { [only === ALONE ? "play" : "refuse"]: [STOCK, ALONE] };
  if (only === ALONE || (only && table.isOneTap)) {
    return isWaiting ? { remark: "waiting" } : shortcut(piece, only, table, MILLISECONDS_TO_FOLLOW.oneTap);
  }
  return held && !targets.length ? { refuse: [held, piece] } : pick(piece, table);
}

function pick(piece, table) {
  if (!table.isFree(piece)) return { remark: "covered" };
  const targets = table.targets(piece);
  if (!targets.length) return { held: piece, remark: "stuck" };
  return targets.includes(ALONE) ? { held: piece, remark: "choice" } : { held: piece };
}
