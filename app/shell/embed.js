/** The one file with a fixed name. It works as a classic script or a module, from any folder. */

(() => {
  const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);

  /** @param {string} message */
  function fail(message) {
    for (const lab of document.querySelectorAll("tree-lab")) {
      lab.setAttribute("state", "error");
      lab.setAttribute("role", "alert");
      lab.textContent = `Tree Lab cannot start. ${message} `;
      const retry = lab.appendChild(document.createElement("button"));
      retry.textContent = "Retry";
      retry.addEventListener("click", () => location.reload());
    }
  }

  function cause() {
    if (script?.src.startsWith("file:")) {
      return "Browsers do not run it from a file. Put the folder on a web server, or run: treelab serve.";
    }
    if (origin === "null") return 'Its frame needs sandbox="allow-scripts allow-same-origin".';
    return (
      `The file ${APP_FILE} or one that it needs is missing or damaged: upload the whole folder ` +
      "again. From another site, its host must send Access-Control-Allow-Origin; if not, use a frame."
    );
  }

  import(script ? new URL(APP_FILE, script.src).href : APP_FILE).catch(() => {
    if (document.readyState !== "loading") fail(cause());
    else addEventListener("DOMContentLoaded", () => fail(cause()));
  });
})();
