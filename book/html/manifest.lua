-- The book's code: what the manifest says of it, and the text of its files.
local contents = require "weave.contents"
local util = require "weave.util"
local manifest = {}

local facts, order = {}, {}
for row in io.lines("build/tangled/manifest.txt") do
  local kind, name, key, value = row:match("^(%S+) (%S+) (%S+) ?(.*)$")
  facts[kind], order[kind] = facts[kind] or {}, order[kind] or pandoc.List()
  if not facts[kind][name] then
    facts[kind][name] = {}
    order[kind]:insert(name)
  end
  facts[kind][name][key] = value
end

---@param kind string
---@param name string
---@return table<string, string>? values by key
function manifest.facts(kind, name)
  return facts[kind] and facts[kind][name]
end

---@param kind string
---@param name string
---@param key string
---@return string[]
function manifest.list(kind, name, key)
  local words = pandoc.List()
  for word in ((manifest.facts(kind, name) or {})[key] or ""):gmatch("%S+") do words:insert(word) end
  return words
end

---@param kind string
---@param slug string
---@return string[] the names of one chapter's programs or exercises, in its order
function manifest.names(kind, slug)
  return (order[kind] or pandoc.List()):filter(function(name) return name:match("^[^/]*") == slug end)
end

local folders

---Which chapter's folder each tangled file is in. They are not read from
---build/code, since a reader may have edited them there.
---@return table<string, string>
function manifest.folders()
  if folders then return folders end
  folders = {}
  for _, entry in ipairs(contents) do
    for row in io.lines(("build/tangled/%s.sums"):format(entry.slug)) do
      folders[row:match(" %./(.*)")] = ("build/tangled/%s/code/"):format(entry.slug)
    end
  end
  return folders
end

---@param path string under build/code
---@return string?
function manifest.text(path)
  return util.read((manifest.folders()[path] or "book/code/") .. path)
end

---The program that a page outside the chapters asks for. A book without that
---chapter has none, but a slip in the program's own name stops the build.
---@param name string
---@param where string
---@return table<string, string>?
function manifest.program(name, where)
  local program = manifest.facts("program", name)
  if not program and contents[name:match("^[^/]*")] then
    util.fail(where, "there is no program called " .. name)
  end
  return program
end

return manifest
