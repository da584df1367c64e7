// Compiles a folder of Python with Pyodide's own version: node compile.js FOLDER

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/source", process.argv[2]);
pyodide.runPython(`
import compileall, py_compile
undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/source", quiet=2, legacy=True, invalidation_mode=undated)
`);
