package puppet

import (
	"strings"
	"time"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/source"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// A frame is the Context of the functions that are called in it. The larger methods stand with their subjects.
var (
	_ builtin.Context = (*frame)(nil)
	_ callsite.Site   = (*frame)(nil)
)

func (f *frame) Compat() int { return f.c.env.options.Compat }

func (f *frame) Position() catalog.Position { return placeOf(f.c.callSite()) }

func (f *frame) Log(level catalog.Level, text string) {
	f.c.state.Log(catalog.Message{Level: level, Code: "user", Text: text, Position: f.Position()})
}

func (f *frame) Warn(text string) { f.c.warn("function", f.c.callSite(), "%s", text) }

func (f *frame) Memory(function string) *value.Hash {
	if f.c.memories == nil {
		f.c.memories = map[string]*value.Hash{}
	}
	if f.c.memories[function] == nil {
		f.c.memories[function] = &value.Hash{}
	}
	return f.c.memories[function]
}

func (f *frame) AddSecret(v value.Value) { f.c.state.AddSecret(v) }

func (f *frame) Interrupted() error { return f.c.state.Interrupted() }

func (f *frame) Now() time.Time { return f.c.env.options.Now() }

func (f *frame) ModuleFolder(name string) (string, bool) {
	if module := f.c.module(name); module != nil {
		return module.Path, true
	}
	return "", false
}

func (f *frame) FindFile(name string) (string, bool) { return f.findIn("files", name) }

func (f *frame) FindTemplate(name string) (string, bool) { return f.findIn("templates", name) }

func (f *frame) findIn(folder, name string) (string, bool) {
	if !source.IsAbs(name) {
		moduleName, file, qualified := strings.Cut(name, "/")
		root, found := f.ModuleFolder(moduleName)
		if !qualified || !found {
			return "", false
		}
		name = f.c.slabs.texts.Join(root, "/", folder, "/", strings.TrimLeft(file, "/"))
	}
	if f.c.files.Kind(name) == source.Missing {
		return "", false
	}
	return name, true
}

func (f *frame) ReadFile(file string) (string, error) { return f.c.files.Read(file) }
