// Turns the commands of a transcript into what the simulator in the page is asked to do.
/* exported commands */

/**
 * @typedef {object} Command
 * @property {string} text as the transcript has it
 * @property {"run"|"check"|"profile"} mode
 * @property {string[]} sources
 * @property {{arguments: string, flags: string, environment: string, input: string}} settings
 * @property {string} rest the pipes and redirections, which only a shell could do
 */
const commands = (() => {
  const WORD = /(?:[^\s"'\\]|\\[^]|"(?:[^"\\]|\\[^])*"|'[^']*')+/g;
  const PIECE = /\\([^])|"((?:[^"\\]|\\[^])*)"|'([^']*)'/g;
  const ASSIGNMENT = /^[A-Za-z_]\w*=/;
  const SHELL_SYNTAX = /^(\d?[<>]|[|&;])/;
  const isSource = (word) => /^[^-].*\.(c|cu)$/.test(word);
  const typedWords = (text) => text.match(WORD) || [];

  const unquote = (word) =>
    word.replace(
      PIECE,
      (_, escaped, double, single = "") =>
        escaped || (double === undefined ? single : double.replace(/\\(["\\])/g, "$1"))
    );

  /** Splits text as a shell would, but expands nothing. Throws an Error if it cannot. */
  const split = (text, field) => {
    if (text.replace(WORD, "").trim()) throw new Error(`In ${field}, a quotation mark is not closed.`);
    return typedWords(text).map(unquote);
  };

  const fromCompileCommand = (compile) => {
    const words = typedWords(compile).slice(1);
    return words.filter((word, i) => word !== "-o" && words[i - 1] !== "-o");
  };

  /**
   * Gives null if the command does not run the program of that name.
   * @type {(text: string, name: string, compile: string) => ?Command}
   */
  const parse = (text, name, compile) => {
    const all = typedWords(text);
    const end = all.concat(";").findIndex((word) => SHELL_SYNTAX.test(word));
    const start = all.findIndex((word) => !ASSIGNMENT.test(word));
    const [program, ...words] = all.slice(start, end);
    const own = fromCompileCommand(compile);
    let [mode, building, given] = ["run", own, words];
    if (program === "cudasim") {
      const dashes = words.concat("--").indexOf("--");
      [mode, building, given] = [words[0], words.slice(1, dashes), words.slice(dashes + 1)];
      if (!building.some(isSource) || !building.filter(isSource).every((word) => own.includes(word)))
        return null;
    } else if (program !== `./${name}`) return null;
    const settings = {
      arguments: given.join(" "),
      flags: building.filter((word) => !isSource(word)).join(" "),
      environment: all.slice(0, start).join(" "),
      input: "",
    };
    return { text, mode, sources: building.filter(isSource), settings, rest: all.slice(end).join(" ") };
  };

  /**
   * The commands that run a program, from the first transcript that has any.
   * @type {(transcripts: string[], name: string, compile: string) => Command[]}
   */
  const runnable = (transcripts, name, compile) =>
    [...transcripts, `./${name}`]
      .map((lines) =>
        [...new Set(lines.split("\n"))].map((text) => parse(text, name, compile)).filter(Boolean)
      )
      .find((found) => found.length);

  const variable = (word) => {
    if (!ASSIGNMENT.test(word)) throw new Error(`In Environment, write NAME=value, and not “${word}”.`);
    return [word.slice(0, word.indexOf("=")), word.slice(word.indexOf("=") + 1)];
  };

  /**
   * What engine.run wants, and the command as it would be `typed`.
   * Throws an Error that says what is wrong with the settings.
   */
  const request = (mode, sources, settings) => {
    const given = split(settings.arguments, "Arguments");
    // cudasim refuses an option that belongs to another mode.
    const flags = split(settings.flags, "Flags").filter((flag) => flag !== "--leaks" || mode === "check");
    const shown = [settings.environment.trim(), "cudasim", mode, ...sources, ...flags];
    return {
      arguments: [mode, ...sources, ...flags, "--", ...given],
      environment: Object.fromEntries(split(settings.environment, "Environment").map(variable)),
      input: settings.input,
      typed: [...shown, given.length ? `-- ${settings.arguments.trim()}` : ""].filter(Boolean).join(" "),
    };
  };

  return { runnable, request };
})();
