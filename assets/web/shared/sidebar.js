// Closes the sidebar when a page is chosen in it. It lists the pages only in a window so narrow that it covers them.
//
// Streamlit does this only in browsers that say they are a phone's.

if (!Object.hasOwn(window, "keyxClosesSidebar")) {
  Object.assign(window, { keyxClosesSidebar: true });
  window.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest('[data-testid="stSidebarNavLink"]'))) return;
    // By then the button is gone if Streamlit has closed the sidebar itself.
    setTimeout(() => {
      const button = document.querySelector('[data-testid="stSidebarCollapseButton"] button');
      if (button instanceof HTMLElement) button.click();
    });
  });
}
