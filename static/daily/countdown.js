// <count-down seconds="…"> keeps the server's "6 h 12 min" true, and gives way to its hidden sibling at zero.

import { words } from "../site/words.js";

const TICK_MILLISECONDS = 5000;

class CountDown extends HTMLElement {
  static observedAttributes = ["seconds"];

  attributeChangedCallback() {
    this.end = Date.now() + 1000 * this.getAttribute("seconds");
  }

  connectedCallback() {
    this.timer = setInterval(() => this.show(), TICK_MILLISECONDS);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  show() {
    const minutes = Math.max(0, Math.ceil((this.end - Date.now()) / 60_000));
    const hours = Math.floor(minutes / 60);
    this.textContent = hours ? words("hours-and-minutes", { hours, minutes: minutes % 60 }) : words("minutes", { minutes });
    this.parentElement.hidden = minutes === 0;
    this.parentElement.nextElementSibling.hidden = minutes > 0;
  }
}

customElements.define("count-down", CountDown);
