-- The frame around every web page: its head, the contents and previous/next.
local contents = require "weave.contents"
local util = require "weave.util"
local page = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---@param text string
---@return string
function page.escape(text)
  return (text:gsub('[&<>"]', ENTITIES))
end

---The address of a tangled file's page, from the top of the site.
---@param slug string
---@param path string
---@return string
function page.of_file(slug, path)
  -- A file in another chapter's folder keeps that folder's name, and so cannot clash.
  local name = path:sub(1, #slug + 1) == slug .. "/" and path:sub(#slug + 2) or path
  return ("code/%s/%s.html"):format(slug, (name:gsub("/", ".")))
end

---@param entry Entry
---@return string
function page.chapter_title(entry)
  return ('<span class="number">%s</span> %s'):format(entry.number, page.escape(entry.title))
end

---The list of chapters. `sections` is shown under the one whose slug is `current`.
---@param root string the way from this page to the top of the site
---@param current? string
---@param sections? string
---@return string
function page.contents(root, current, sections)
  local items = {}
  for i, title in ipairs({ "Playground", "Exercises" }) do
    local name = title:lower()
    items[i] = ('<li><a href="%s%s.html"%s>%s</a></li>'):format(root, name,
      name == current and ' aria-current="page"' or "", page.chapter_title({ number = "", title = title }))
  end
  for _, entry in ipairs(contents) do
    if entry.part then items[#items + 1] = '<li class="part">' .. page.escape(entry.part) .. "</li>" end
    local here = entry.slug == current
    items[#items + 1] = ('<li><a href="%s%s.html" data-slug="%s"%s>%s</a>%s</li>'):format(root, entry.slug,
      entry.slug, here and ' aria-current="page"' or "", page.chapter_title(entry), here and sections or "")
  end
  items[#items + 1] = ('<li class="back"><a href="%sterms.html">%s</a></li>')
    :format(root, page.chapter_title({ number = "", title = "Index" }))
  return '<ol class="contents">\n' .. table.concat(items, "\n") .. "\n</ol>"
end

local function neighbour(entry, relation, word)
  if not entry then return "" end
  return ('<a rel="%s" href="%s.html"><small>%s</small> %s</a>')
    :format(relation, entry.slug, word, page.escape(entry.title))
end

---@param entry Entry
---@return string
function page.neighbours(entry)
  return '<nav class="neighbours" aria-label="Previous and next">'
    .. neighbour(contents[entry.position - 1], "prev", "Previous")
    .. neighbour(contents[entry.position + 1], "next", "Next") .. "</nav>"
end

local MATHS = [[
<link rel="stylesheet" href="katex/katex.min.css">
<script defer src="katex/katex.min.js"></script>
<script defer src="maths.js"></script>]]

local LIVE = [[
<link rel="stylesheet" href="live.css">
<script defer src="live.js"></script>
<script defer src="warp.js"></script>]]

local function head(parts, root)
  local lines, scripts = { parts.body:find('class="maths"', 1, true) and MATHS or nil }, parts.scripts or {}
  if #scripts > 0 then lines[#lines + 1] = LIVE end
  for _, script in ipairs(util.join(scripts, parts.own_scripts or {})) do
    lines[#lines + 1] = ('<script defer src="%s%s"></script>'):format(root, page.escape(script))
  end
  return table.concat(lines, "\n")
end

---@class Parts
---@field body string
---@field class string which kind of page it is, for the style sheet
---@field title? string
---@field current? string see page.contents
---@field sections? string
---@field scripts? string[] those of its interactive figures
---@field own_scripts? string[] any others that this page alone has

---@param path string under build/html
---@param parts Parts
function page.write(path, parts)
  local root = path:gsub("[^/]*$", ""):gsub("[^/]+", "..")
  local fields = {
    root = root,
    title = parts.title and page.escape(parts.title) .. " · Literate CUDA" or "Literate CUDA",
    head = head(parts, root),
    class = parts.class,
    contents = page.contents(root, parts.current, parts.sections),
    body = parts.body,
  }
  util.write("build/html/" .. path, (util.read("book/html/page.html"):gsub("%$(%a+)%$", fields)))
end

return page
