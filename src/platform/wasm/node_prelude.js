// Runs before the command line starts under Node.js, and fills two gaps in Emscripten's host file system.
/* global Module, ENV, FS, process, require */
Module.preRun = () => {
  Object.assign(ENV, process.env);
  // Emscripten reads at an explicit offset, which fails on a pipe.
  const open = FS.open;
  FS.open = (...parameters) => {
    const stream = open(...parameters);
    stream.seekable = require("node:fs").fstatSync(stream.nfd).isFile();
    return stream;
  };
};
