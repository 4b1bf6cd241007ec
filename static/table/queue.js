// Keeps all that a player does in order, so that it means the same however slow the connection. It touches no page.
//
// An entry is a request or a gesture. A gesture is read only when nothing before it can still change the table,
// and so always on a table that the server has drawn. What is shown in the meantime is a guess, and is never sent.

import { ALONE, step } from "./hand.js";

export const moveOf = ([card, target]) => (target === ALONE ? card : `${card}-${target}`);

export class Queue {
  entries = [];
  hand = {};

  /** Beside what hand.js asks of it, `table` can `resolve` a gesture to cards, and `react` to a step with a request. */
  constructor(table) {
    this.table = table;
  }

  /** Whether the table on screen is about to change, so that its listed moves cannot be trusted. */
  get isBehind() {
    return this.entries.some((entry) => entry.changesTable);
  }

  add(entry) {
    this.entries.push(entry);
    this.readOn();
  }

  /** Removes a request, once the table shows its answer. */
  finish(request) {
    this.entries = this.entries.filter((entry) => entry !== request);
    for (const { gesture } of this.entries) {
      if (gesture && gesture.piece === request.move?.split("-")[0]) gesture.isWaiting = true;
    }
    this.readOn();
  }

  clear() {
    this.entries = [];
    this.hand = {};
  }

  readOn() {
    const unread = this.entries;
    this.entries = [];
    for (const entry of unread) {
      const kept = entry.gesture && !this.isBehind ? this.#read(entry.gesture) : entry;
      // A gesture's request is the same entry, and so has waited just as long.
      if (kept) this.entries.push(Object.assign(entry, { gesture: kept.gesture }, kept));
    }
  }

  #read(made) {
    const hand = this.table.isFree(this.hand.held) ? this.hand : { spent: this.hand.spent };
    const gesture = this.table.resolve(made, hand.held, []);
    const { held, spent, ...outcome } = step(hand, gesture, this.table);
    this.hand = { held, spent };
    return this.table.react(outcome, gesture);
  }

  /** Guesses what to show: the pending `moves`, the card then `held`, and cards that were tapped (`heard`). */
  foresee(likelyTargets) {
    let [hand, heard, isClear] = [this.hand, [this.hand.held], true];
    const moves = [];
    const guess = { ...this.table, isOneTap: false, isFree: () => true, targets: (card) => likelyTargets(card, moves) };
    for (const { move, warning, changesTable, gesture: made } of this.entries) {
      if (!made) {
        if (move && !warning && isClear) moves.push(move);
        else if (changesTable) isClear = false;
        continue;
      }
      const gesture = this.table.resolve(made, hand.held, moves);
      const next = step(hand, gesture, guess);
      // The guess stops here, since it cannot know whether a card has just one move.
      const mayBeShortcut = gesture.piece === hand.held || (this.table.isOneTap && !gesture.isRepeat);
      if (gesture.kind === "tap" && mayBeShortcut && next.play?.[1] !== ALONE) isClear = false;
      if (!gesture.isRepeat) heard.push(gesture.piece, gesture.target);
      if (gesture.kind === "let go") heard = heard.filter((piece) => piece !== hand.held);
      if (isClear && next.play) {
        moves.push(moveOf(next.play));
        heard = heard.filter((piece) => !next.play.includes(piece));
      }
      hand = { held: next.held, spent: next.spent };
    }
    return { moves, held: isClear ? hand.held : undefined, heard: heard.filter(Boolean) };
  }
}
