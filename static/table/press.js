// Tells taps from drags, and a double tap from two taps, by where and when a finger was. It touches no page.

import { distance, followsClosely } from "../site/seen.js";

const PIXELS = {
  tremble: 8,
  clumsyTap: 22,
  sameSpot: 16, // Less than the strip that shows of a covered card.
};

/** One finger, from `start`, the event of its coming down. */
export class Press {
  farthest = 0;
  isDrag = false;

  constructor(start) {
    this.start = start;
  }

  /** A tap may slide a little. One that goes further, or turns back, is a drag. */
  moveTo(point) {
    const away = distance(this.start, point);
    this.farthest = Math.max(this.farthest, away);
    this.isDrag ||= away > PIXELS.clumsyTap || this.farthest - away > PIXELS.tremble;
  }

  get hasMoved() {
    return this.farthest >= PIXELS.tremble;
  }

  /** When it came down on `piece`, and how it follows the last tap. */
  after(last, piece) {
    const at = this.start.timeStamp;
    if (!last) return { at };
    const isOnSame = distance(last, this.start) < PIXELS.sameSpot || (Boolean(piece) && piece === last.piece);
    return { at, pause: at - last.liftedAt, isRepeat: isOnSame && followsClosely(last.liftedAt, at) };
  }

  /** What `after` is given next time. */
  asTap({ timeStamp }, piece) {
    return this.isDrag ? null : { clientX: this.start.clientX, clientY: this.start.clientY, liftedAt: timeStamp, piece };
  }
}
