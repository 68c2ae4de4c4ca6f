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

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}
