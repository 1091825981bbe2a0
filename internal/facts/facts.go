// Package facts reads what is known about a node before it is compiled: from a file, or from a small built-in set.
package facts

import (
	"cmp"
	_ "embed" // for the built-in set
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/puppet/settings"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/yamlread"
)

const (
	// DefaultNode is the name of a node of which nothing is known.
	DefaultNode = "node1.example.com"
	// BuiltinSystem is what the built-in facts describe.
	BuiltinSystem = "Debian 12"
)

//go:embed builtin.json
var builtin string

// A Node is a name with its facts, as they were stored.
type Node struct {
	Name string
	// Facts may hold $trusted as the fact "trusted", as PuppetDB's do.
	Facts *value.Hash
	// Environment is the one that the node last asked for, if that is known.
	Environment string
	// Builtin says that the facts describe no real machine.
	Builtin bool
}

// IsFile reports whether a file's name has the ending of a file of facts.
func IsFile(name string) bool {
	ending := filepath.Ext(name)
	return ending == ".json" || ending == ".yaml" || ending == ".yml"
}

// Builtin returns a small server of the given name, or of the default one, with an agent of that major version.
func Builtin(name string, compat int) (Node, error) {
	node, err := Parse("builtin.json", builtin, cmp.Or(name, DefaultNode))
	if err != nil {
		return Node{}, err
	}
	node.Builtin = true
	agent := settings.Version(compat)
	node.Facts.SetString("clientversion", value.NewString(agent))
	node.Facts.SetString("puppetversion", value.NewString(agent))
	host, domain, _ := strings.Cut(node.Name, ".")
	found, _ := node.Facts.GetString("networking")
	networking := found.(*value.Hash).Clone()
	node.Facts.SetString("networking", networking)
	for _, fact := range [][2]string{{"fqdn", node.Name}, {"hostname", host}, {"domain", domain}} {
		if fact[1] != "" {
			networking.SetString(fact[0], value.NewString(fact[1]))
			node.Facts.SetString(fact[0], value.NewString(fact[1]))
		}
	}
	return node, nil
}

// Read is [Parse] for a file. It keeps nothing, so reading a whole fleet takes no more memory than one node.
func Read(file, name string) (Node, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return Node{}, err
	}
	text, err := readText(file)
	if err != nil {
		return Node{}, err
	}
	return Parse(file, text, name)
}

// readText also takes a pipe, such as the shell's <(facter --json), which a compile's own reader refuses.
func readText(file string) (string, error) {
	if info, err := os.Stat(file); err != nil || info.Mode().Type() != os.ModeNamedPipe {
		return source.NewStore(nil).Reader().Read(file)
	}
	pipe, err := os.Open(file)
	if err != nil {
		return "", err
	}
	defer pipe.Close() //nolint:errcheck // only read from
	bytes, err := io.ReadAll(io.LimitReader(pipe, source.MaxFileSize+1))
	if len(bytes) > source.MaxFileSize {
		return "", fmt.Errorf("cannot read %s: it is larger than %d MiB", file, source.MaxFileSize>>20)
	}
	return string(bytes), err
}

// Parse reads facts in JSON or YAML: a hash of them, or Puppet's own form with that hash under "values".
// If name is empty, the facts give it. The fact clientcert, which every agent sends, is added if it is missing.
func Parse(file, text, name string) (Node, error) {
	parsed, err := decode(file, text)
	if err != nil {
		return Node{}, err
	}
	facts, ok := parsed.(*value.Hash)
	if !ok {
		return Node{}, catalog.Errorf(catalog.Position{File: file}, "Facts must be a Hash, got %s", value.TypeName(parsed))
	}
	if values, wrapped := unwrap(facts); wrapped {
		name, facts = cmp.Or(name, textAt(facts, "name")), values
	}
	name = cmp.Or(name, textAt(facts, "clientcert"), textAt(facts, "networking", "fqdn"), textAt(facts, "fqdn"), DefaultNode)
	if facts.Frozen() {
		facts = facts.Clone()
	}
	if _, ok := facts.GetString("clientcert"); !ok {
		facts.SetString("clientcert", value.NewString(name))
	}
	return Node{Name: name, Facts: facts}, nil
}

// decode takes a file as other tools write it: PowerShell in UTF-16, Puppet's fact cache with a class and dates.
func decode(file, text string) (value.Value, error) {
	text = textfile.Decode(text)
	if err := textfile.Check(file, text); err != nil {
		return nil, err
	}
	if filepath.Ext(file) == ".json" || !IsFile(file) && strings.HasPrefix(strings.TrimSpace(text), "{") {
		return jsonread.Parse(file, text)
	}
	return yamlread.Psych{Permits: yamlread.AnyClass}.Parse(file, text)
}

func unwrap(document *value.Hash) (*value.Hash, bool) {
	for _, entry := range document.Entries() {
		switch key, _ := value.Text(entry.Key); key {
		case "name", "values", "timestamp", "expiration":
		default:
			return nil, false
		}
	}
	found, _ := document.GetString("values")
	values, ok := found.(*value.Hash)
	return values, ok && textAt(document, "name") != ""
}

// textAt returns the string at a path of keys, or "".
func textAt(v value.Value, path ...string) string {
	for _, key := range path {
		hash, ok := v.(*value.Hash)
		if !ok {
			return ""
		}
		v, _ = hash.GetString(key)
	}
	text, _ := value.Text(v)
	return text
}
