// Making elements. Text only ever goes in as text nodes, so a program cannot become markup.

export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className, label, title, onClick) {
  const made = element("button", className, ...[label].flat());
  made.title = title;
  if (className === "icon") made.setAttribute("aria-label", title);
  made.addEventListener("click", onClick);
  return made;
}

export function picker(label, onChange) {
  const made = element("select");
  made.setAttribute("aria-label", label);
  made.addEventListener("change", () => onChange(made.value));
  return made;
}

/** An option is its value, or [value, text, title]. */
export function fillPicker(select, options, chosen) {
  const key = JSON.stringify(options);
  const drawOption = (option) => {
    const [value, text = value, title = ""] = [option].flat();
    return Object.assign(new Option(text, value), { title });
  };
  if (key !== select.filledWith) select.replaceChildren(...options.map(drawOption));
  select.filledWith = key;
  select.value = chosen;
}

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Bring a box into a scroller's view. `scrollIntoView` would move the row of panes too. */
export function scrollToShow(scroller, shown, { across = true, down = true } = {}) {
  const [inner, outer] = [shown, scroller].map((each) => each.getBoundingClientRect());
  const shift = (start, end) => {
    if (inner[start] >= outer[start] && inner[end] <= outer[end]) return 0;
    const toCentre = (inner[start] + inner[end] - outer[start] - outer[end]) / 2;
    return Math.min(toCentre, inner[start] - outer[start]);
  };
  scroller.scrollBy(across ? shift("left", "right") : 0, down ? shift("top", "bottom") : 0);
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}

/** Python counts characters, where JavaScript counts two for those beyond U+FFFF. */
export function codeUnits(text) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return offsets;
}
