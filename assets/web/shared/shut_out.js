// Reloads a page that keyx no longer lets in, as after a link is revoked, so that keyx can say why.
//
// Streamlit would go on trying to connect, and then blame the refusal on CORS.

if (!Object.hasOwn(window, "keyxWatchesAccess")) {
  Object.assign(window, { keyxWatchesAccess: true });
  const app = document.querySelector('[data-testid="stApp"]');
  const check = async () => {
    if (app?.getAttribute("data-test-connection-state") === "CONNECTED") return;
    const answer = await fetch("/_stcore/health", { cache: "no-store" }).catch(() => null);
    if (answer?.status === 403) location.reload();
  };
  if (app) {
    new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
    setInterval(check, 1000);
  }
}
