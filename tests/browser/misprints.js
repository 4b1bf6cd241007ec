// Lists the words on a page that a reader would find off the screen, cut off, split, printed over others or too small.
() => {
  const SLACK = 2;
  const LONGEST_WHOLE_WORD = 11;
  const front = [...document.querySelectorAll("dialog[open], :popover-open")].at(-1) ?? document.body;
  const around = (element) => (element ? [element, ...around(element.parentElement)] : []);
  const faults = new Set();
  const words = [];

  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    const isPicture = parent.closest(".unseen, .card, .named > i, svg, textarea, select");
    if (isPicture || !text.data.trim() || !parent.checkVisibility({ visibilityProperty: true })) continue;
    const styled = around(parent).map((element) => [element, getComputedStyle(element)]);
    // Under half of the size that the reader has asked for.
    if (2 * parseFloat(styled[0][1].fontSize) < parseFloat(styled.at(-1)[1].fontSize)) faults.add(`too small: ${text.data.trim()}`);
    const clips = styled.filter(([, style]) => ["hidden", "clip"].includes(style.overflowX)).map(([element]) => element.getBoundingClientRect());
    const isInStrip = styled[0][1].whiteSpace === "nowrap" && styled.some(([element, style]) => element !== front && style.overflowX === "auto");
    if (isInStrip) continue; // It is meant to be swiped along.
    // What scrolls beneath a strip at the bottom is hidden by it, not overprinted.
    const layer = styled.find(([, style]) => style.position === "sticky" && style.bottom !== "auto")?.[0];
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      // A word has a second box on the same line if its line ends in an ellipsis, or its first letter has a style.
      const boxes = [...range.getClientRects()].filter((box, at, all) => box.width > 0 && box.top !== all[at + 1]?.top);
      const mayBreakAnywhere = /[\d\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(word);
      if (boxes.length > 1 && word.length <= LONGEST_WHOLE_WORD && !mayBreakAnywhere) faults.add(`split: ${word}`);
      // A very long name or deal number is meant to end in an ellipsis.
      const mayBeLong = /^\d{12}/.test(word) || parent.closest(".player");
      if (mayBeLong && styled.some(([, style]) => style.textOverflow === "ellipsis")) continue;
      for (const { left, right, top, height } of boxes) {
        const isOutside = (box) => left < box.left - SLACK || right > box.right + SLACK;
        const isAbove = top + height / 4 + scrollY < 0 && front === document.body;
        if (isAbove || isOutside({ left: 0, right: document.documentElement.clientWidth })) faults.add(`off the screen: ${word}`);
        else if (clips.some(isOutside)) faults.add(`cut off: ${word}`);
        // A line's box is taller than its ink.
        else words.push({ word, layer, left, right, top: top + height / 4, bottom: top + (height * 3) / 4 });
      }
    }
  }

  for (const card of front.querySelectorAll(".card")) {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    words.push({ word: "a card", left, right, top, bottom });
  }

  words.sort((a, b) => a.top - b.top);
  for (const [place, a] of words.entries()) {
    for (let next = place + 1, b; (b = words[next]) && b.top < a.bottom; next++) {
      const shared = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      if (shared > SLACK && a.layer === b.layer && (a.word !== "a card" || b.word !== "a card")) faults.add(`overprinted: ${a.word}, ${b.word}`);
    }
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.add("scrolls sideways");
  return [...faults];
}
