-- A pandoc filter that writes each chapter's programs and exercises for the editor,
-- and the words that the editor colours.
local contents = require "weave.contents"
local cuda = require "html.cuda"
local json = require "html.json"
local manifest = require "html.manifest"
local programs = require "html.programs"
local util = require "weave.util"

function Pandoc()
  for _, entry in ipairs(contents) do
    programs.write(entry.slug, {
      program = manifest.names("program", entry.slug), exercise = manifest.names("exercise", entry.slug),
    })
  end
  util.write("build/html/editor/words.js", ("window.wordClasses = %s;\n"):format(json.encode(cuda.classes)))
end
