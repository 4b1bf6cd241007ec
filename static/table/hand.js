// What a gesture means: the table's one state machine. It touches no page, and knows no rules.
//
// The state is called a hand. It has `held`, the picked card, and `at`, the time of the last gesture that counted.
// It may have `putDown`, a card that was just let go by a tap, or `spent`: the target of a move that was played
// without a tap on that target. A step gives the next hand, and at most one of `play`, `refuse` and `remark`.
// The table says which cards are free, and lists their targets. Only a listed move is ever played.

import { couldSee, followsClosely } from "../site/seen.js";

export const ALONE = ""; // The target of a king, and of the stock.
export const STOCK = "deal";

/**
 * A gesture `isRepeat` if it is on the spot of the last tap, a `pause` of some milliseconds after it. It says whether
 * its piece `isSeen` where it now lies, and whether the player `sawAnswer`, the server's latest. It `isByPlace` if
 * it names a pile, whose top card was not known when it was made.
 */
export function step(hand, gesture, table) {
  const { piece, pile, at, pause, isRepeat, sawAnswer } = gesture;
  const next = { ...meaning(hand, gesture, table), at };
  const isSoon = !couldSee(0, pause) || followsClosely(hand.at ?? at, at);
  // This finger was on its way before the last tap had done anything, so it was aimed at what was there then.
  if (isRepeat && isSoon && (!piece || ![hand.held, hand.putDown].includes(piece))) {
    const picksWhatCame = sawAnswer && couldSee(0, pause) && next.held && next.remark !== "stuck" && !hand.held && !hand.spent;
    return picksWhatCame ? next : hand;
  }
  if (hand.spent && hand.spent === (pile ?? piece) && followsClosely(0, pause)) return { remark: "made", at };
  return next;
}

function meaning(hand, gesture, table) {
  const { kind, piece, target } = gesture;
  if (kind === "let go" || !piece) return {};
  if (kind === "tap") return tap(hand, gesture, table);
  if (kind === "lift") return pick(piece, table);
  if (table.targets(piece).includes(target)) return { play: [piece, target] };
  return target === ALONE ? { remark: "nowhere" } : { refuse: [piece, target] };
}

/** In a row, which has no numbered piles, the card that moves takes its target's place. */
function shortcut(piece, target, table) {
  return { play: [piece, target], spent: target === ALONE ? undefined : (table.pileOf(target) ?? piece) };
}

function tap(hand, { piece, hinted, isRepeat, isKey, isSeen, isByPlace }, table) {
  const held = hand.held ?? hinted ?? (isRepeat && hand.putDown === piece ? piece : undefined);
  const targets = table.targets(piece);
  const only = targets.length === 1 ? targets[0] : undefined;
  if (isByPlace && !isSeen) return { remark: "unseen" };
  if (piece === held) {
    if (targets.includes(ALONE)) return { play: [piece, ALONE] };
    if (only && (isRepeat || isKey)) return shortcut(piece, only, table);
    return isRepeat ? { held } : { putDown: piece };
  }
  if (held && table.targets(held).includes(piece)) return { play: [held, piece] };
  if (only === ALONE || (only && table.isOneTap)) return isSeen ? shortcut(piece, only, table) : { remark: "unseen" };
  if (piece === STOCK) return { refuse: [STOCK, ALONE] };
  return held && !targets.length ? { refuse: [held, piece] } : pick(piece, table);
}

function pick(piece, table) {
  if (!table.isFree(piece)) return { remark: "covered" };
  const targets = table.targets(piece);
  if (!targets.length) return { held: piece, remark: "stuck" };
  return targets.includes(ALONE) ? { held: piece, remark: "choice" } : { held: piece };
}
