// Scripts hold no words. The page has each sentence whole, in a <template data-words>, with {placeholders}.

const { lang } = document.documentElement;

function shown(value) {
  if (Array.isArray(value)) return new Intl.ListFormat(lang).format(value);
  return typeof value === "number" ? value.toLocaleString(lang) : value;
}

export function words(name, values = {}) {
  const sentence = document.querySelector(`template[data-words="${name}"]`).content.textContent;
  return sentence.trim().replace(/\{(\w+)\}/g, (_, key) => shown(values[key]));
}
