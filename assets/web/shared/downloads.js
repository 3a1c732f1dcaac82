// Keeps the keyboard's place during a download.
//
// Streamlit disables the button while its file is made. The focus would leave the dialog, which then hears no Escape.

if (!Object.hasOwn(window, "keyxKeepsFocus")) {
  Object.assign(window, { keyxKeepsFocus: true });
  window.addEventListener("click", ({ target }) => {
    const around = target instanceof Element && target.closest('[data-testid="stDownloadButton"]');
    if (!(around instanceof HTMLElement)) return;
    around.tabIndex = -1;
    around.focus({ preventScroll: true });
  }, true);
}
