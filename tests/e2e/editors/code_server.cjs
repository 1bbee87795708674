// code-server without its supervisor process, which gives up if a busy machine takes ten seconds to start it.
const [modules, ...words] = process.argv.slice(2);
const { parse, readConfigFile, setDefaults } = require(`${modules}/cli`);
const { runCodeServer } = require(`${modules}/main`);

// Or VS Code takes itself for a program of its own, and opens a second port.
process.env.CODE_SERVER_PARENT_PID = String(process.pid);
const options = parse(words);
readConfigFile(options.config)
  .then((config) => setDefaults(options, config))
  .then(runCodeServer);
