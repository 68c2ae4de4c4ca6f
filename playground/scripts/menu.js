// A button that opens a menu under itself.

import { element } from "viewer/dom.js";

export function makeMenu(label, ...content) {
  const [opener, menu] = [element("button", "opener", label), element("div", "menu", ...content)];
  menu.popover = "auto";
  opener.popoverTargetElement = menu;
  menu.addEventListener("beforetoggle", () => {
    menu.style.top = `${opener.getBoundingClientRect().bottom + 4}px`;
  });
  return { whole: element("span", "with-menu", opener, menu), opener, menu };
}
