// Moves the owner's token from the link into local storage, and presents it on each connection.
// A cookie would not do: browsers send those to every port of a host, so to other accounts' servers.
(() => {
  const take = () => {
    const token = /^#token=(\w*)/.exec(location.hash)?.[1];
    if (token === undefined) return false;
    history.replaceState(history.state, "", location.pathname + location.search);
    // A token's first digits name its data folder, so labs that take turns on a port keep theirs.
    if (token.length === 64) localStorage.setItem(`w2vlab.${token.slice(0, 8)}`, token);
    return true;
  };
  take();
  // Where storage is blocked this throws, and the browser connects as a visitor.
  const token = localStorage.getItem("w2vlab.LAB_NAME");
  addEventListener("hashchange", () => take() && location.reload());
  window.WebSocket = class extends WebSocket {
    constructor(url, protocols = []) {
      const isOurs = token && new URL(url).host === location.host;
      super(url, isOurs ? [].concat(protocols, `w2vlab.${token}`) : protocols);
    }
  };
})();
