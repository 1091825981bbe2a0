package facts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/rubytext"
)

// trustedFact is the name under which PuppetDB keeps $trusted among the facts. No agent sends it.
const trustedFact = "trusted"

// Adjustments are what a user lays under and over the facts of every node.
type Adjustments struct {
	// Defaults, which may be nil, must be frozen. They fill in what a node lacks, at any depth.
	Defaults    *value.Hash
	Assignments []Assignment
}

// Apply returns a node's adjusted facts, and apart from them what they hold of $trusted, or nil. It changes neither
// the node nor the adjustments.
func (a *Adjustments) Apply(node Node) (facts, trusted *value.Hash, err error) {
	switch facts = node.Facts; {
	case facts == nil:
		facts = overlay(a.Defaults, &value.Hash{})
	case a.Defaults != nil && node.Builtin:
		facts = overlay(facts, a.Defaults)
	case a.Defaults != nil:
		facts = overlay(a.Defaults, facts)
	}
	for _, assignment := range a.Assignments {
		if facts, err = assignment.Apply(facts); err != nil {
			return nil, nil, err
		}
	}
	stored, found := facts.GetString(trustedFact)
	if !found {
		return facts, nil, nil
	}
	facts = facts.Clone()
	facts.Delete(value.NewString(trustedFact))
	trusted, err = trustedData(stored)
	return facts, trusted, err
}

// trustedData leaves out the names, which follow from the node's. Only a certificate has extensions, so a node with
// them counts as authenticated by one.
func trustedData(stored value.Value) (*value.Hash, error) {
	hash, ok := stored.(*value.Hash)
	if !ok {
		return nil, nil // Puppet ignores such a fact
	}
	trusted := &value.Hash{}
	trusted.SetString("authenticated", value.NewString("remote"))
	for _, name := range []string{"authenticated", "extensions", "external"} {
		v, _ := hash.GetString(name)
		if _, isHash := v.(*value.Hash); v != nil && !isHash && name != "authenticated" {
			return nil, fmt.Errorf("The fact trusted.%s must be a Hash, got %s", name, value.TypeName(v))
		}
		if v != nil {
			trusted.SetString(name, v)
		}
	}
	return trusted, nil
}

// overlay returns over with what only under has added, in hashes at any depth.
func overlay(under, over *value.Hash) *value.Hash {
	if under == nil {
		return over
	}
	merged := over.Clone()
	for _, entry := range under.Entries() {
		own, found := over.Get(entry.Key)
		below, belowIsHash := entry.Value.(*value.Hash)
		if above, aboveIsHash := own.(*value.Hash); belowIsHash && aboveIsHash {
			merged.Set(entry.Key, overlay(below, above))
		} else if !found {
			merged.Set(entry.Key, entry.Value)
		}
	}
	return merged
}

// An Assignment sets one value in nested hashes and arrays.
type Assignment struct {
	key  string
	path []value.Value
	// text is what was written, and typed is what that means as JSON: nil for null, which removes the key.
	text  string
	typed value.Value
}

// ParseAssignment reads KEY=VALUE. The key is dotted as in Hiera. The value is JSON, or else a string.
func ParseAssignment(written string) (Assignment, error) {
	key, text, found := strings.Cut(written, "=")
	if !found || key == "" {
		return Assignment{}, errors.New("it is given as KEY=VALUE")
	}
	path, ok := hiera.SplitKey(key)
	if !ok {
		return Assignment{}, fmt.Errorf("'%s' is not a dotted key such as os.release.major", key)
	}
	a := Assignment{key: key, path: path, text: text, typed: value.NewFrozenString(text)}
	if typed, err := jsonread.Parse(key, text); err == nil {
		a.typed = value.Freeze(typed)
	} else if strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
		return Assignment{}, fmt.Errorf(`the value of %s is not JSON: write ["a", "b"], {"a": 1} or, for a string, "[a]"`, key)
	}
	return a, nil
}

// ParseTrusted reads an assignment to $trusted. A key that is none of its own names an extension, which is a string.
func ParseTrusted(written string) (Assignment, error) {
	a, err := ParseAssignment(written)
	switch first, _, _ := strings.Cut(a.key, "."); {
	case err != nil:
		return a, err
	case first == "certname" || first == "hostname" || first == "domain":
		return a, fmt.Errorf("the trusted %s follows from the node's name", first)
	case a.key != "extensions" && first != "external" && first != "authenticated":
		name := strings.TrimPrefix(a.key, "extensions.") // the dots of an OID separate nothing
		a.path = []value.Value{value.NewFrozenString("extensions"), value.NewFrozenString(name)}
		a.typed = value.NewFrozenString(a.text)
	}
	a.path = slices.Insert(a.path, 0, value.Value(value.NewFrozenString(trustedFact)))
	return a, nil
}

// Apply returns a hash like the given one, which may be nil and is not changed, with the assignment made.
func (a Assignment) Apply(hash *value.Hash) (*value.Hash, error) {
	if hash == nil {
		hash = &value.Hash{}
	}
	changed, err := a.assign(hash, a.path)
	if err != nil {
		return nil, fmt.Errorf("Cannot set %s: %w", a.key, err)
	}
	return changed.(*value.Hash), nil
}

func (a Assignment) assign(old value.Value, path []value.Value) (_ value.Value, err error) {
	if len(path) == 0 {
		return a.replacing(old), nil
	}
	removes := a.typed == nil && len(path) == 1
	switch old := old.(type) {
	case nil:
		if a.typed == nil {
			return nil, nil
		}
		return a.assign(&value.Hash{}, path)
	case *value.Hash:
		key, changed := value.NewFrozenString(rubytext.ToS(path[0])), old.Clone()
		inner, found := old.Get(key)
		if removes || a.typed == nil && !found {
			changed.Delete(key)
			return changed, nil
		}
		inner, err = a.assign(inner, path[1:])
		changed.Set(key, inner)
		return changed, err
	case *value.Array:
		index, ok := path[0].(value.Int)
		if !ok || index < 0 || int(index) >= old.Len() {
			return nil, fmt.Errorf("'%s' is no index of an array of %d", rubytext.ToS(path[0]), old.Len())
		}
		changed := old.Clone()
		if removes {
			changed.Items = slices.Delete(changed.Items, int(index), int(index)+1)
			return changed, nil
		}
		changed.Items[index], err = a.assign(old.Items[index], path[1:])
		return changed, err
	}
	return nil, fmt.Errorf("what should hold '%s' is of type %s", rubytext.ToS(path[0]), value.TypeName(old))
}

// replacing keeps a string a string, since facts such as os.release.major only look like numbers.
func (a Assignment) replacing(old value.Value) value.Value {
	if _, wasText := old.(*value.String); wasText {
		switch a.typed.(type) {
		case value.Int, *value.BigInt, value.Float, value.Bool:
			return value.NewFrozenString(a.text)
		}
	}
	return a.typed
}

// IsEnvironmentName reports whether Puppet takes a name for an environment.
func IsEnvironmentName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool {
		return c != '_' && (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')
	})
}
