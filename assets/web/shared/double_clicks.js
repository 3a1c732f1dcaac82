// Drops the second click of a double click on a button that hides or undoes.
//
// By then the page may have put the next such button in its place.

if (!Object.hasOwn(window, "keyxDropsDoubleClicks")) {
  Object.assign(window, { keyxDropsDoubleClicks: true });
  window.addEventListener("click", (event) => {
    const { target, detail } = event;
    if (detail > 1 && target instanceof Element && target.closest('[class*="st-key-undo"], [class*="st-key-hide"]')) {
      event.stopPropagation();
    }
  }, true);
}
