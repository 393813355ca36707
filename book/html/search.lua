-- Writes search/SLUG.js: a chapter's text, by section and by chunk. It is a
-- script because a page opened from file:// may not fetch data.
local json = require "html.json"
local util = require "weave.util"
local stringify = pandoc.utils.stringify
local search = {}

-- A snippet must not give an answer away.
local HIDDEN = { hint = true, solution = true, option = true }

local function quote(text)
  return json.encode((text:gsub("[ \t\n]+", " ")))
end

local function new_passage(passages, kind, anchor, title)
  passages[#passages + 1] = { kind = kind, anchor = anchor, title = title, texts = {}, defines = {} }
  return passages[#passages]
end

local function defined_names(slug)
  local defined = {}
  for _, row in ipairs(util.rows(("build/woven/%s.names"):format(slug))) do
    if row[2] == "definition" then
      defined[row[4]] = defined[row[4]] or pandoc.List()
      local name = row[3]:match("%S+$")
      if not defined[row[4]]:includes(name) then defined[row[4]]:insert(name) end
    end
  end
  return defined
end

local function add_chunk(state, chunk)
  local source, name = chunk.content[2], chunk.attributes.name:gsub("`", "")
  local passage = new_passage(state.passages, "code", chunk.identifier, name)
  passage.texts = { (source.text:gsub(source.attributes.marker .. "%d+X", "")) }
  passage.defines = state.defined[chunk.identifier] or {}
  for marked in chunk.attributes.defines:gmatch("%S+") do table.insert(passage.defines, marked) end
end

local function add_prose(section, block)
  local function add(element) table.insert(section.texts, element.text or stringify(element)) end
  pandoc.Div({ block }):walk({
    Para = add, Plain = add, CodeBlock = add,
    Span = function(span) table.insert(section.defines, span.attributes.term) end,
  })
end

local function gather(state, blocks)
  for _, block in ipairs(blocks) do
    local class = block.t == "Div" and block.classes[1]
    if block.t == "Header" then
      state.section = new_passage(state.passages, "prose", block.identifier, stringify(block))
    elseif class == "chunk" then
      add_chunk(state, block)
    elseif not class then
      add_prose(state.section, block)
    elseif not HIDDEN[class] then
      gather(state, block.content)
    end
  end
end

---@param entry Entry
---@param blocks table the chapter as it was read
function search.write(entry, blocks)
  local state = { passages = {}, defined = defined_names(entry.slug) }
  state.section = new_passage(state.passages, "prose", "", entry.title)
  gather(state, blocks)
  local rows = {}
  for i, passage in ipairs(state.passages) do
    rows[i] = ("{kind:%s,anchor:%s,title:%s,defines:%s,text:%s},\n"):format(quote(passage.kind),
      quote(passage.anchor), quote(passage.title), quote(table.concat(passage.defines, "|")),
      quote(table.concat(passage.texts, " ")))
  end
  util.write(("build/html/search/%s.js"):format(entry.slug),
    ("searchable[%s] = [\n%s];\n"):format(quote(entry.slug), table.concat(rows)))
end

return search
