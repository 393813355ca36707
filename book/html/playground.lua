-- A pandoc filter that writes the playground, from its input. Each block of code there is
-- what a program of the reader's own begins as. Each link in the box of examples names a program,
-- and its title, if it has one, is the command to use in place of the test's.
local highlight = require "weave.highlight"
local manifest = require "html.manifest"
local page = require "html.page"
local programs = require "html.programs"
local util = require "weave.util"

local names = {}

local function own_program(block)
  return pandoc.RawBlock("html", ('<template class="own" data-file="%s" data-title="%s">%s\n</template>')
    :format(page.escape(block.attributes.file), page.escape(block.attributes.title), page.escape(block.text)))
end

local function examples(box)
  local items = {}
  box:walk({
    Link = function(link)
      local name = link.target
      local program = manifest.program(name, "book/html/playground.md:1")
      if not program then return end
      names[#names + 1] = name
      local address = page.of_file(name:match("^[^/]*"), program.main)
      items[#items + 1] = ('<li><a href="%s" data-program="%s" data-command="%s">%s</a></li>')
        :format(address, name, page.escape(link.title), page.escape(pandoc.utils.stringify(link)))
    end,
  })
  return pandoc.RawBlock("html", '<div id="playground"><noscript><p>The playground needs JavaScript. '
    .. 'Without it, you can still read its examples.</p></noscript>\n<ul class="examples">'
    .. table.concat(items, "\n") .. "</ul></div>")
end

function Pandoc(document)
  document = document:walk({ CodeBlock = own_program, Div = util.by_class({ examples = examples }) })
  programs.write("playground", { program = names })
  page.write("playground.html", {
    title = "Playground", class = "playground", current = "playground",
    body = highlight.write(document.blocks, "html"), own_scripts = { "editor/playground.js" },
  })
end
