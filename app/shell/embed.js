/**
 * The one file with a fixed name. It works as a classic script or a module, from any folder, and in
 * browsers too old for the rest, to which it says so.
 */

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

  /** @param {string} message */
  function failSoon(message) {
    if (document.readyState !== "loading") fail(message);
    else addEventListener("DOMContentLoaded", () => fail(message));
  }

  // Each is the last feature that some browser gained.
  const isRecent = "DecompressionStream" in window && "toSorted" in Array.prototype;
  const isInlined = script && !/^(https?|file):/.test(script.src);

  if (!isRecent) {
    failSoon(
      "This browser is too old. Use Safari or iOS 16.4, Firefox 115, Chrome or Edge 112, or later.",
    );
  } else if (isInlined) {
    failSoon(
      "It was copied into this page, as Quarto's embed-resources does, but must be loaded from its " +
        'folder. Add data-external="1" to its <script> tag, and publish the folder too.',
    );
  } else if (script?.src.startsWith("file:")) {
    failSoon(
      "Browsers will not run it from a file. Put the folder on a web server, or run: treelab serve.",
    );
  } else if (origin === "null" && location.protocol !== "file:") {
    failSoon('Its frame needs sandbox="allow-scripts allow-same-origin".');
  } else {
    import(script ? new URL(APP_FILE, script.src).href : APP_FILE).catch(() =>
      failSoon(
        `The file ${APP_FILE}, or one that it needs, is missing or damaged: upload the whole folder ` +
          "again. If it is on another site, that site must send Access-Control-Allow-Origin; or use a frame.",
      ),
    );
  }
})();
