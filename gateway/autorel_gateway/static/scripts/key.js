// The API key of a gateway that wants one. It is kept until the tab is closed.

import { $ } from "./dom.js";

const STORED_AS = "autorel-api-key";

export function authorization() {
  const key = sessionStorage.getItem(STORED_AS);
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** Resolves to whether the user gave one. */
export function askForKey() {
  const [dialog, input] = [$("key-dialog"), $("key")];
  $("key-refused").hidden = !sessionStorage.getItem(STORED_AS);
  sessionStorage.removeItem(STORED_AS);
  dialog.returnValue = input.value = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const closed = () => {
      if (dialog.returnValue) sessionStorage.setItem(STORED_AS, input.value.trim());
      resolve(Boolean(dialog.returnValue));
    };
    dialog.addEventListener("close", closed, { once: true });
  });
}
