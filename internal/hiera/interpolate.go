package hiera

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

var (
	errNoFunctionsHere = errors.New("Interpolation using method syntax is not allowed in this context")
	errAliasInText     = errors.New("'alias' interpolation is only permitted if the expression is equal to the entire string")
)

// An interpolator replaces each %{…}.
type interpolator struct {
	search
	// layer is set while its hiera.yaml is interpolated: functions are then refused, and variables are watched.
	layer *layer
	// lenient makes an unknown variable empty under Puppet 8 too, as it is in paths.
	lenient bool
	// local is the variable of mapped_paths.
	local      string
	localValue value.Value
	// at is the place for warnings. It may be nil.
	at *catalog.Position
}

// copy returns v interpolated, with new strings, arrays and hashes throughout.
func (in *interpolator) copy(v value.Value, depth int) (value.Value, error) {
	return transform(v, depth, in.string, in.string)
}

// isPlain reports whether [value.Copy] does for v all that an interpolator would.
func isPlain(v value.Value, depth int) bool {
	const deepest = 16
	switch v := v.(type) {
	case *value.String:
		return !strings.Contains(v.String(), "%{")
	case *value.Array:
		return depth < deepest && !slices.ContainsFunc(v.Items, func(item value.Value) bool { return !isPlain(item, depth+1) })
	case *value.Hash:
		return depth < deepest && !slices.ContainsFunc(v.Entries(), func(entry value.Entry) bool {
			name, isText := value.Text(entry.Key)
			return !isText || strings.Contains(name, "%{") || !isPlain(entry.Value, depth+1)
		})
	}
	return true
}

// transform rebuilds v, passing the strings in it through one function and those in the keys of hashes through another.
func transform(v value.Value, depth int, ofValue, ofKey func(*value.String) (value.Value, error)) (value.Value, error) {
	if depth > value.MaxDepth {
		return nil, errors.New("the value is nested too deeply, or holds itself")
	}
	var err error
	switch v := v.(type) {
	case *value.String:
		return ofValue(v)
	case *value.Array:
		items := make([]value.Value, v.Len())
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = transform(v.Items[i], depth+1, ofValue, ofKey)
		}
		return value.NewArray(items...), err
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			if name, ok := entry.Key.(*value.String); !ok || strings.Contains(name.String(), "%{") {
				if entry.Key, err = transform(entry.Key, depth+1, ofKey, ofKey); err != nil {
					return nil, err
				}
				if name, ok := entry.Key.(*value.String); ok {
					name.Freeze()
				}
			}
			if entry.Value, err = transform(entry.Value, depth+1, ofValue, ofKey); err != nil {
				return nil, err
			}
			hash.Set(entry.Key, entry.Value)
		}
		return hash, nil
	}
	return v, nil
}

// string gives something other than a string only for an alias.
func (in *interpolator) string(s *value.String) (value.Value, error) {
	subject := s.String()
	if !strings.Contains(subject, "%{") {
		return s.Clone(), nil
	}
	var out strings.Builder
	for rest := subject; ; {
		before, after, opened := strings.Cut(rest, "%{")
		expression, after, closed := strings.Cut(after, "}")
		if !opened || !closed {
			out.WriteString(rest)
			return value.NewString(out.String()), nil
		}
		function, argument := parseCall(strings.Trim(expression, blanks))
		if function != "" && in.layer != nil {
			return nil, errNoFunctionsHere
		}
		if function == "alias" {
			if len(subject) != len(expression)+len("%{}") {
				return nil, errAliasInText
			}
			return in.nested(argument)
		}
		text, err := in.expand(function, argument, subject)
		if err != nil {
			return nil, err
		}
		if out.Len()+len(text) > maxText {
			return nil, fmt.Errorf("interpolation makes a text of more than %d MiB", maxText>>20)
		}
		out.WriteString(before)
		out.WriteString(text)
		rest = after
	}
}

// parseCall takes name('argument') apart. Anything else is the argument of no function.
func parseCall(expression string) (function, argument string) {
	name, quoted, _ := strings.Cut(expression, "(")
	quoted, closed := strings.CutSuffix(quoted, ")")
	isWord := name != "" && !strings.ContainsFunc(name, func(r rune) bool { return !isLetterOrDigit(r) && r != '_' })
	if !closed || !isWord || len(quoted) < 3 || quoted[0] != '"' && quoted[0] != '\'' ||
		strings.IndexByte(quoted[1:], quoted[0]) != len(quoted)-2 {
		return "", expression
	}
	return name, quoted[1 : len(quoted)-1]
}

func isLetterOrDigit(r rune) bool { return r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z' }

func namesNothing(expression string) bool {
	return slices.Contains([]string{"", "::", `""`, "''", `"::"`, "'::'"}, expression)
}

// expand returns the text of one expression. What it finds is interpolated in turn.
func (in *interpolator) expand(function, argument, subject string) (string, error) {
	facts := in.factsBehind(function, argument)
	if known := in.facts[argument]; facts != nil && known.facts == facts && len(in.open) < maxNesting {
		return known.text, nil
	}
	var v value.Value
	var err error
	name := argument
	switch function {
	case "", "scope":
		if function == "" && namesNothing(argument) {
			return "", nil
		}
		name = "scope:" + argument
		v, err = in.variable(argument, subject)
	case "lookup", "hiera":
		v, err = in.nested(argument)
	case "literal":
		v = value.NewString(argument)
	default:
		err = fmt.Errorf("Unknown interpolation method '%s'", function)
	}
	if err != nil {
		return "", err
	}
	if err := in.enter(name); err != nil {
		return "", err
	}
	defer in.leave()
	if text, ok := value.Text(v); ok && !strings.Contains(text, "%{") {
		if facts != nil && v.(*value.String).Frozen() {
			in.facts[argument] = factText{facts, text}
		}
		return text, nil
	}
	if in.lookups++; in.lookups > maxLookups {
		return "", fmt.Errorf("the interpolations of one key make more than %d lookups", maxLookups)
	}
	if v, err = in.copy(v, 0); err != nil {
		return "", err
	}
	return rubytext.ToS(v), nil
}

// A factText is what an expression has dug out of some facts. Paths and data ask for the same few again and again.
type factText struct {
	facts *value.Hash
	text  string
}

// factsBehind returns the frozen $facts or $trusted that an expression digs into, or else nil.
func (in *interpolator) factsBehind(function, argument string) *value.Hash {
	name, _, _ := strings.Cut(argument, ".")
	if function != "" || name != "facts" && name != "trusted" || in.local != "" || in.overrides != nil {
		return nil
	}
	root, _ := in.scope.Variable(name)
	if facts, ok := root.(*value.Hash); ok && facts.Frozen() {
		return facts
	}
	return nil
}

// nested looks up a key for an interpolation, where a missing one is empty.
func (in *interpolator) nested(key string) (value.Value, error) {
	if v, ok := get(in.overrides, key); ok {
		return value.Copy(v), nil
	}
	if result, err := in.lookup(key, nil); err != nil || result.Found {
		return result.Value, err
	}
	if v, ok := get(in.defaults, key); ok {
		return value.Copy(v), nil
	}
	return value.NewString(""), nil
}

// get reads a hash that may be nil.
func get(hash *value.Hash, key string) (value.Value, bool) {
	if hash == nil {
		return nil, false
	}
	return hash.GetString(key)
}

func (in *interpolator) variable(expression, subject string) (value.Value, error) {
	k, ok := parseKey(expression)
	if !ok {
		return nil, fmt.Errorf("Syntax error in string: %s", subject)
	}
	root, found := get(in.overrides, k.root)
	isLocal := in.local != "" && k.root == in.local
	switch {
	case isLocal:
		root, found = in.localValue, true
	case !found:
		if root, found = in.scope.Variable(k.root); !found {
			root, found = get(in.defaults, k.root)
		}
	}
	if !found {
		if err := in.unknownVariable(k.root); err != nil {
			return nil, err
		}
	}
	v, _, err := k.dig(root)
	if in.layer != nil && !isLocal {
		in.layer.watch(k, root, v)
	}
	return v, err
}

func (in *interpolator) unknownVariable(name string) error {
	if name == "module_name" || name == "caller_module_name" || strings.Trim(name, "0123456789") == "" {
		return nil
	}
	text := "Undefined variable '" + name + "'"
	if in.options.Compat >= 8 && !in.lenient {
		return catalog.Errorf(catalog.Position{}, "%s", text).WithCode("unknown-variable")
	}
	if in.first("$"+name) || !in.lenient {
		level := catalog.LevelWarning
		if in.options.Compat < 8 && in.lenient { // a path for a fact that only some nodes have
			level = catalog.LevelInfo
		}
		at := catalog.Origin{Position: in.at}.Place()
		in.host.Log(catalog.Message{Level: level, Code: "unknown-variable", Text: text + " is left empty", Position: at})
	}
	return nil
}
