// Tells taps from drags, and a double tap from two taps, by where and when a finger was. It touches no page.

const PIXELS = {
  tremble: 8,
  clumsyTap: 22,
  sameSpot: 16, // Less than the strip that shows of a covered card.
};
const MILLISECONDS_TO_REPEAT = 300;

const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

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

  /** How it follows the last tap, given as where that came down and when it lifted. */
  after(last) {
    if (!last) return {};
    const pause = this.start.timeStamp - last.timeStamp;
    return { pause, isRepeat: pause < MILLISECONDS_TO_REPEAT && distance(last, this.start) < PIXELS.sameSpot };
  }

  /** What `after` is given next time. */
  asTap({ timeStamp }) {
    return this.isDrag ? null : { clientX: this.start.clientX, clientY: this.start.clientY, timeStamp };
  }
}
