-- A pandoc filter that writes the list of all the exercises, after the words of its input.
local contents = require "weave.contents"
local highlight = require "weave.highlight"
local manifest = require "html.manifest"
local page = require "html.page"
local util = require "weave.util"

local function item(name)
  local facts, slug, last = manifest.facts("exercise", name), name:match("^(.*)/(.*)$")
  local title = page.escape(facts.title):gsub("`(.-)`", "<code>%1</code>")
  local link = ('<a href="%s.html#%s">%s</a>'):format(slug, util.new_id("exercise " .. last, {}), title)
  return ('<li data-exercise="%s" data-language="%s"><span class="number">%s</span> %s</li>')
    :format(name, facts.language, facts.number, link)
end

local function list()
  local sections = {}
  for _, entry in ipairs(contents) do
    local items = manifest.names("exercise", entry.slug):map(item)
    if #items > 0 then
      sections[#sections + 1] = ("<section><h2>%s</h2>\n<ul>%s</ul></section>")
        :format(page.escape(entry.title), table.concat(items, "\n"))
    end
  end
  return '<div class="all-exercises">' .. table.concat(sections, "\n") .. "</div>"
end

function Pandoc(document)
  page.write("exercises.html", {
    title = "Exercises", class = "exercises", current = "exercises",
    body = highlight.write(document.blocks, "html") .. "\n" .. list(),
    own_scripts = { "editor/checksum.js", "editor/download.js", "editor/zip.js", "editor/export.js",
      "editor/import.js", "editor/transfer.js" },
  })
end
