// Where toyc lives in Pyodide's file system, both when the site is built and in the browser.

export const HOME = "/toyc";
export const ENVIRONMENT = { PYTHONPATH: HOME, TOYC_CACHE_DIR: `${HOME}/cache` };
