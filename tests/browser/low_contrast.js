// Lists what has too little contrast on the table, by WCAG 2: 4.5 to 1 for text, and 3 to 1 for a mark.
() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const style = (selector) => getComputedStyle(document.querySelector(selector));
  const coloursIn = (value) => value.match(/(rgba?|color)\([^)]*\)/g);

  function resolved(colour) {
    document.head.style.color = colour;
    return style("head").color;
  }

  /** Of some colours that are laid one over another. */
  function luminance(layers) {
    for (canvas.fillStyle of layers) canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  const pairs = coloursIn(style("#felt").backgroundImage).flatMap((felt) => [
    ["a label", 4.5, style(".spot").color, felt],
    ["a count", 4.5, style(".to-come dd").color, felt, style(".to-come dd").backgroundColor],
    ["a card", 3, style(".pile > .card").backgroundColor, felt],
    ["an empty place", 3, style(".place").borderTopColor, felt],
    ["a target's dashes", 3, style(".target").outlineColor, felt],
    ["the stock's border", 3, style(".stock").borderTopColor, felt],
    ["the thread", 3, resolved("var(--thread)"), felt],
  ]);
  pairs.push(["the stock's count", 4.5, style(".stock b").color, style(".stock b").backgroundColor]);
  pairs.push(["the card back", 3, style(".stock").backgroundColor, style(".stock").borderTopColor]);

  return pairs.flatMap(([name, least, colour, ...ground]) => {
    const [one, other] = [luminance(ground) + 0.05, luminance([...ground, colour]) + 0.05];
    const ratio = Math.max(one / other, other / one);
    return ratio < least ? [`${name}: ${ratio.toFixed(1)}`] : [];
  });
}
