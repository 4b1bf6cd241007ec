// Keeps all that a player does in order, so that it means the same however slow the connection. It touches no page.
//
// An entry is a request or a gesture. A gesture is read only when nothing before it can still change the table,
// and so always on a table that the server has drawn. What is shown in the meantime is a guess, and is never sent.

import { couldSee } from "../site/seen.js";
import { ALONE, step } from "./hand.js";

export const moveOf = ([card, target]) => (target === ALONE ? card : `${card}-${target}`);

export class Queue {
  entries = [];
  hand = {};
  #answeredAt = -Infinity;
  #shownAt = new Map(); // When each piece that a move has changed came to look as it does.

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

  /** Removes a request. If its answer changed the table, `shown` says `at` what time, and which cards were `dealt`. */
  finish(request, shown = null) {
    this.entries = this.entries.filter((entry) => entry !== request);
    if (shown && request.move) {
      this.#answeredAt = shown.at;
      for (const piece of [request.move.split("-")[0], ...shown.dealt]) this.#shownAt.set(piece, shown.at);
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
    const hand = { ...this.hand, held: this.table.isFree(this.hand.held) ? this.hand.held : undefined };
    const gesture = this.table.resolve(made, hand.held, []);
    // A key does not slip, so it need only come after what it acts on.
    const saw = (shownAt = -Infinity) => (made.isKey ? made.at > shownAt : couldSee(shownAt, made.at));
    const sight = { isSeen: saw(this.#shownAt.get(gesture.piece)), sawAnswer: saw(this.#answeredAt), isByPlace: !made.piece };
    const { play, refuse, remark, ...next } = step(hand, { ...gesture, ...sight }, this.table);
    this.hand = next;
    return this.table.react({ play, refuse, remark }, gesture);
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
      const { play, refuse, remark, ...next } = step(hand, { ...gesture, isSeen: true }, guess);
      // The guess stops here, since it cannot know whether a card has just one move.
      const mayBeShortcut = [hand.held, hand.putDown].includes(gesture.piece) || (this.table.isOneTap && !gesture.isRepeat);
      if (gesture.kind === "tap" && mayBeShortcut && play?.[1] !== ALONE) isClear = false;
      if (!gesture.isRepeat) heard.push(gesture.piece, gesture.target);
      if (gesture.kind === "let go" || next.putDown) heard = heard.filter((piece) => piece !== hand.held);
      if (isClear && play) {
        moves.push(moveOf(play));
        heard = heard.filter((piece) => !play.includes(piece));
      }
      hand = next;
    }
    return { moves, held: isClear ? hand.held : undefined, heard: heard.filter(Boolean) };
  }
}
