package ruby

import (
	_ "embed"
	"sort"
	"strings"

	"github.com/purser-iac/purser/internal/ruby/syntax"
	"github.com/purser-iac/purser/internal/source"
)

// standardNames lists what real Ruby has, which tells a name that is not built from one that does not exist.
// names/list.rb writes it and describes its lines.
//
//go:embed names/standard.txt
var standardNames string

// standardEntries holds what has been sought in the list. A key that it lacks has the empty entry.
var standardEntries source.Memo[string, string]

func standardEntry(key string) (string, bool) {
	entry, _ := standardEntries.Get(key, func() (string, error) { return seekStandardEntry(key), nil })
	return entry, entry != ""
}

// seekStandardEntry searches the sorted lines in place, so the list costs nothing until a name is missing.
func seekStandardEntry(key string) string {
	lineAfter := func(i int) (key, rest string) {
		_, line, _ := strings.Cut(standardNames[i:], "\n")
		key, rest, _ = strings.Cut(line, "\t")
		return key, rest
	}
	found, rest := lineAfter(sort.Search(len(standardNames), func(i int) bool {
		candidate, _ := lineAfter(i)
		return candidate >= key || candidate == ""
	}))
	if found != key {
		return ""
	}
	entry, _, _ := strings.Cut(rest, "\n")
	return entry
}

func standardList(key, name string) bool {
	names, ok := standardEntry(key)
	return ok && strings.Contains(names, " "+name+" ")
}

// IsStandardFeature reports whether real Ruby comes with a library of that name.
func IsStandardFeature(name string) bool { return standardList("require", name) }

// unbuiltConstant returns a stand-in for a class of Ruby's library. An exception class is as good as the real one.
func (c *Class) unbuiltConstant(name string) (Value, bool, error) {
	in, path := c.in, c.qualify(name)
	if c.name == "" || c.constants[name].removed || in.runtime.definitions[path] != nil || in.runtime.byConstant[path] != nil {
		return nil, false, nil
	}
	kind, isClass := standardEntry(path)
	if !isClass {
		if c.placeholder || standardList(c.name+"::", name) {
			return nil, false, in.Unsupported(path)
		}
		return nil, false, nil
	}
	if alias, ok := strings.CutPrefix(kind, "= "); ok {
		in.lookups.dependsOnLibrary(syntax.HashName(name))
		class, err := in.Constant(alias)
		return class, err == nil, err
	}
	class, err := c.makeConstant(name, func() (Value, error) {
		class := in.NewModule()
		if kind != "module" {
			class = in.NewClass(in.Class(kind))
		}
		class.placeholder = !class.Inherits(in.core[exceptionClass])
		return class, nil
	})
	return class, true, err
}

// standardMethods are the entries of the list for one class.
type standardMethods struct{ public, private map[string]bool }

var standardMethodSets source.Memo[string, *standardMethods]

func standardMethodsOf(owner string) *standardMethods {
	namesOf := func(key string) map[string]bool {
		names := map[string]bool{}
		for name := range strings.FieldsSeq(seekStandardEntry(key)) {
			names[name] = true
		}
		return names
	}
	methods, _ := standardMethodSets.Get(owner, func() (*standardMethods, error) {
		return &standardMethods{namesOf(owner), namesOf(owner + "private")}, nil
	})
	return methods
}

// unbuiltMethod reports whether real Ruby gives instances of c a method of that name, and returns its full name.
func (c *Class) unbuiltMethod(name string, withPrivate bool) (string, bool) {
	hash := syntax.HashName(name)
	for _, ancestor := range c.Ancestors() {
		if ancestor.ownMethod(name, hash) != nil || ancestor.methods.get(name, hash) != nil {
			break // code has undefined it or made it private
		}
		owner, separator := ancestor, "#"
		if attached, ok := ancestor.attached.(*Class); ok {
			owner, separator = attached, "."
		}
		if owner.name == "" {
			continue
		}
		more := ancestor.extras()
		if more.standard == nil {
			more.standard = standardMethodsOf(owner.name + separator)
		}
		if lists := more.standard; owner.placeholder || lists.public[name] || withPrivate && lists.private[name] {
			return owner.name + separator + name, true
		}
	}
	return "", false
}

// HasUnbuiltMethod reports whether real Ruby gives instances of c a public method that is lacking here.
func (c *Class) HasUnbuiltMethod(name string) bool {
	_, unbuilt := c.unbuiltMethod(name, false)
	return unbuilt
}
