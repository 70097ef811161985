/**
 * Runs a package's classic script, which defines a global.
 * @param {string} path Below node_modules.
 */
export function loadScript(path) {
  const script = document.head.appendChild(document.createElement("script"));
  script.src = `node_modules/${path}`;
  return new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`there is no ${path}`));
  });
}
