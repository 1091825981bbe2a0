package hiera

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hocon"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/yamlread"
)

// A dataSet is what a data_hash back end gave. One that was read from a file is frozen, and compiles share it.
type dataSet struct {
	whole   value.Value
	at      catalog.Position
	entries map[string]*dataEntry
	frozen  bool
	// outlines has the [outline] of each key, which answers most misses without hashing.
	outlines outlineSet
	// module is the prefix that all keys have, if they have one.
	module    string
	warnings  []catalog.Message
	decrypted source.Memo[sealed, string]
}

type dataEntry struct {
	value value.Value
	at    catalog.Position
	valid atomic.Bool // the value has been found to be one that a lookup may give
	plain atomic.Bool // and to need no interpolation
}

// newDataSet places the keys that are not in places at the fallback.
func newDataSet(whole value.Value, places map[string]catalog.Position, fallback catalog.Position) *dataSet {
	data := &dataSet{whole: whole, at: fallback}
	hash, ok := whole.(*value.Hash)
	if !ok {
		return data
	}
	data.entries = make(map[string]*dataEntry, hash.Len())
	entries, mixed := make([]dataEntry, hash.Len()), false
	for i, entry := range hash.Entries() {
		name, ok := value.Text(entry.Key)
		if ok {
			entries[i] = dataEntry{value: entry.Value, at: cmp.Or(places[name], fallback)}
			data.outlines.add(outlineOf(name))
			data.entries[name] = &entries[i]
		}
		if module := (key{root: name}).module(); name != optionsKey {
			data.module = cmp.Or(data.module, module)
			mixed = mixed || module != data.module || module == ""
		}
	}
	if mixed {
		data.module = ""
	}
	return data
}

// An outline is one of 512 numbers, picked by a key's length and a few of its bytes.
type outline uint16

func outlineOf(name string) outline {
	n := uint(len(name))
	if n > 0 {
		n = n*67 + uint(name[0])*29 + uint(name[n/2])*11 + uint(name[n-1])*3
	}
	return outline(n % 512)
}

type outlineSet [8]uint64

func (s *outlineSet) add(o outline)      { s[o/64%8] |= 1 << (o % 64) }
func (s *outlineSet) has(o outline) bool { return s[o/64%8]&(1<<(o%64)) != 0 }

func (d *dataSet) entry(name string) *dataEntry {
	if !d.outlines.has(outlineOf(name)) {
		return nil
	}
	return d.entries[name]
}

func (d *dataSet) isHash() bool { return d.entries != nil }

type keyReporter = func(key string, at catalog.Position)

// formatOf returns how a built-in data_hash function parses its file.
func formatOf(function string) (source.Format[*dataSet], bool) {
	var parse func(file, text string, onKey keyReporter, warn func(catalog.Message)) (value.Value, error)
	switch function {
	case "yaml_data":
		parse = func(file, text string, onKey keyReporter, warn func(catalog.Message)) (value.Value, error) {
			v, err := yamlread.Psych{OnKey: onKey, OnWarning: warn}.Parse(file, text)
			return stringifyKeys(v), err
		}
	case "json_data":
		parse = parseJSON
	case "hocon_data":
		parse = parseHOCON
	default:
		return source.Format[*dataSet]{}, false
	}
	return source.Format[*dataSet]{Name: function, Parse: func(file, text string) (*dataSet, error) {
		places := map[string]catalog.Position{}
		var warnings []catalog.Message
		whole, err := parse(file, text,
			func(key string, at catalog.Position) { places[key] = at },
			func(warning catalog.Message) { warnings = append(warnings, warning) })
		if err != nil {
			return nil, unparsable(file, err)
		}
		data := newDataSet(value.Freeze(whole), places, catalog.Position{File: file, Line: 1})
		data.warnings, data.frozen = warnings, true
		return data, nil
	}}, true
}

func parseJSON(file, text string, onKey keyReporter, warn func(catalog.Message)) (value.Value, error) {
	if err := textfile.RefuseUTF16(file, text, "Puppet"); err != nil {
		return nil, err
	}
	if err := textfile.Check(file, text); err != nil {
		warn(misread(catalog.Locate(err, catalog.Position{}).Position,
			"the file is not UTF-8, and Puppet cannot write such a text into a catalog as JSON; save it as UTF-8"))
	}
	return jsonread.Options{Ruby: true, MaxDepth: jsonread.RubyDepth, OnKey: onKey}.Parse(file, text)
}

func parseHOCON(file, text string, onKey keyReporter, warn func(catalog.Message)) (value.Value, error) {
	if err := cmp.Or(textfile.RefuseUTF16(file, text, "Puppet"), textfile.Check(file, text)); err != nil {
		return nil, err
	}
	if strings.HasPrefix(text, textfile.Mark) {
		warn(misread(catalog.Position{File: file, Line: 1},
			"the file starts with a byte order mark (BOM), which Puppet takes for part of the first key; save it without one"))
	}
	return hocon.Parse(file, text, onKey)
}

func misread(at catalog.Position, text string) catalog.Message {
	return catalog.Message{Level: catalog.LevelWarning, Code: textfile.Code, Text: text, Position: at}
}

func unparsable(file string, err error) error {
	located := *catalog.Locate(err, catalog.Position{File: file})
	if strings.HasSuffix(located.Text, "class: Date") || strings.HasSuffix(located.Text, "class: Time") {
		located.Text += "; quote the value to make it a string"
	}
	located.Text = "Unable to parse (" + file + "): " + located.Text
	return &located
}

// messageOf returns the text of an error without its position.
func messageOf(err error) string { return catalog.Locate(err, catalog.Position{}).Text }

// stringifyKeys turns the symbols that are keys into strings, in place.
func stringifyKeys(v value.Value) value.Value {
	switch v := v.(type) {
	case *value.Array:
		for _, item := range v.Items {
			stringifyKeys(item)
		}
	case *value.Hash:
		hasSymbol := false
		for _, entry := range v.Entries() {
			_, isSymbol := entry.Key.(value.Symbol)
			hasSymbol = hasSymbol || isSymbol
			stringifyKeys(entry.Value)
		}
		if hasSymbol {
			renamed := value.NewHash(v.Len())
			for _, entry := range v.Entries() {
				if symbol, ok := entry.Key.(value.Symbol); ok {
					entry.Key = value.NewFrozenString(string(symbol))
				}
				renamed.Set(entry.Key, entry.Value)
			}
			v.Replace(renamed)
		}
	}
	return v
}

const needsPath = "one of 'path', 'paths' 'glob', 'globs' or 'mapped_paths' must be declared in hiera.yaml when using this"

// onlyPath returns the path in the options of a built-in data_hash function, which takes no other.
func onlyPath(function string, options *value.Hash) (string, error) {
	file := setting{value: options}.text("path")
	if file != "" && options.Len() == 1 {
		return file, nil
	}
	text := needsPath + " data_hash function"
	if file != "" {
		text += ", and no options"
	}
	return "", fmt.Errorf("'%s' %s", function, text)
}

// readFile reads a file for a built-in function. Only YAML is excused for not holding a hash.
func (h *Hiera) readFile(function, file string) (*dataSet, error) {
	format, _ := formatOf(function)
	absolute := h.absolute(file)
	data, err := format.Load(h.readerOf(absolute), absolute)
	if err != nil {
		return nil, err
	}
	h.warnOfFile(file, data.warnings)
	if data.isHash() || function != "yaml_data" {
		return data, nil
	}
	if value.Truthy(data.whole) {
		text := file + ": file does not contain a valid yaml hash"
		if h.options.Compat >= 8 {
			return nil, catalog.Errorf(data.at, "%s", text)
		}
		h.warnOnce(data.at, "hiera-not-a-hash", text)
	}
	return newDataSet(value.NewHash(0), nil, data.at), nil
}

// absolute resolves a path that a back end or its options give.
func (h *Hiera) absolute(file string) string {
	if source.IsAbs(file) {
		return file
	}
	if here := join(h.options.WorkingFolder, file); h.options.WorkingFolder != "" && h.exists(here) {
		return here
	}
	return join(h.options.Folder, file)
}
