package hiera

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

const optionsKey = "lookup_options"

// keyOptions are the lookup_options that apply to a namespace. They are read once, from the first scope that asks.
type keyOptions struct {
	found    Result // Value is a hash, or nil
	patterns []keyPattern
	sound    bool // no key has options that are refused
}

type keyPattern struct {
	prefix  string // that every match starts with, which spares most keys the regexp
	regexp  *regex.Regexp
	options value.Value
}

// settings are the lookup_options of one key.
type settings struct{ merge, convertTo value.Value }

func (s *search) optionsFor(space *namespace, k key) (settings, error) {
	if space.options == nil {
		if err := s.readOptions(space); err != nil {
			return settings{}, err
		}
	}
	return space.options.of(k)
}

func (s *search) readOptions(space *namespace) (err error) {
	var merged Result
	layers := space.layers[:]
	if space.module != "" {
		if s.shared.options == nil {
			if err := s.readOptions(s.shared); err != nil {
				return err
			}
		}
		merged, layers = s.shared.options.found, layers[moduleLayer:]
	}
	var last *config // of the last layer that adds any
	for _, l := range layers {
		found, err := s.optionsIn(l, false)
		switch {
		case err != nil:
			return err
		case !found.Found || found.Value == nil && l.module == "":
			continue
		case merged.Value == nil || found.Value == nil: // an empty lookup_options in a module hides the environment's
			merged = found
		default:
			if merged.Value, err = l.config.mergeOptions(merged, found); err != nil {
				return err
			}
		}
		last = l.config
	}
	switch {
	case last == nil && space.module != "":
		space.options = s.shared.options
	case isShared(merged):
		space.options, err = last.keyOptions.get(merged, func() (*keyOptions, error) { return newKeyOptions(merged) })
	default:
		space.options, err = newKeyOptions(merged)
	}
	return err
}

// isShared reports whether lookup_options are the same for every compile that has that very hash.
func isShared(options Result) bool {
	hash, ok := options.Value.(*value.Hash)
	return ok && hash.Frozen()
}

func (c *config) mergeOptions(higher, lower Result) (value.Value, error) {
	how := strategy{kind: mergeHash}
	if !isShared(higher) || !isShared(lower) {
		return how.merge(higher, lower)
	}
	return c.mergedOptions.get([2]Result{higher, lower}, func() (value.Value, error) {
		merged, err := how.merge(higher, lower)
		return value.Freeze(merged), err
	})
}

// optionsIn returns the checked lookup_options of a layer's hierarchy, or of its default_hierarchy.
func (s *search) optionsIn(l *layer, defaults bool) (Result, error) {
	plain := search{Hiera: s.Hiera, scope: s.scope}
	found, err := plain.inHierarchy(l, defaults, key{text: optionsKey, root: optionsKey}, strategy{kind: mergeHash})
	if err != nil || found.Value == nil {
		return found, err
	}
	hash, ok := found.Value.(*value.Hash)
	if !ok {
		return Result{}, locate(fmt.Errorf("value of %s must be a hash", optionsKey), found.Position)
	}
	for _, entry := range hash.Entries() {
		name, isString := value.Text(entry.Key)
		switch pattern, isPattern := strings.CutPrefix(name, "^"); {
		case !isString:
			err = fmt.Errorf("all %s keys must be strings, got %s", optionsKey, rubytext.Inspect(entry.Key))
		case l.module == "" || strings.HasPrefix(pattern, l.module+"::"):
			continue
		case isPattern:
			err = fmt.Errorf("all %s patterns must match a key starting with module name '%s', got '%s'", optionsKey, l.module, name)
		default:
			err = fmt.Errorf("all %s keys must start with module name '%s', got '%s'", optionsKey, l.module, name)
		}
		return Result{}, locate(err, found.Position)
	}
	return found, nil
}

func newKeyOptions(found Result) (*keyOptions, error) {
	options := &keyOptions{found: found}
	hash, ok := found.Value.(*value.Hash)
	if options.sound = !ok || areSound(hash); !ok {
		return options, nil
	}
	for _, entry := range hash.Entries() {
		if source, _ := value.Text(entry.Key); strings.HasPrefix(source, "^") {
			compiled, err := regex.Compile(source, 0)
			if err != nil {
				return nil, locate(fmt.Errorf("invalid pattern in %s: %w", optionsKey, err), found.Position)
			}
			options.patterns = append(options.patterns, keyPattern{literalPrefix(source), compiled, entry.Value})
		}
	}
	return options, nil
}

func literalPrefix(pattern string) string {
	rest := pattern[1:]
	end := strings.IndexFunc(rest, func(r rune) bool { return !isLetterOrDigit(r) && r != '_' && r != ':' })
	switch {
	case mayBranch(rest):
		return ""
	case end < 0:
		return rest
	case end > 0 && strings.IndexByte("*?{", rest[end]) >= 0:
		return rest[:end-1]
	}
	return rest[:end]
}

// mayBranch reports whether a pattern may have alternatives outside all parentheses.
func mayBranch(pattern string) bool {
	if strings.ContainsAny(pattern, `\[#`) { // which can hide a parenthesis
		return strings.Contains(pattern, "|")
	}
	depth := 0
	for _, c := range []byte(pattern) {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == '|' && depth <= 0:
			return true
		}
	}
	return false
}

func (o *keyOptions) of(k key) (settings, error) {
	all, ok := o.found.Value.(*value.Hash)
	if !ok {
		return settings{}, nil
	}
	chosen, _ := all.GetString(k.root)
	for i := 0; i < len(o.patterns) && chosen == nil; i++ {
		if pattern := &o.patterns[i]; strings.HasPrefix(k.root, pattern.prefix) {
			matches, err := pattern.regexp.Matches(k.root)
			if err != nil {
				return settings{}, locate(err, o.found.Position)
			}
			if matches {
				chosen = pattern.options
				break
			}
		}
	}
	switch chosen := chosen.(type) {
	case *value.Hash:
		merge, _ := chosen.GetString("merge")
		convertTo, _ := chosen.GetString("convert_to")
		return settings{merge, convertTo}, nil
	case nil, *value.String: // Puppet lets "key: deep" pass, to no effect
		return settings{}, nil
	}
	if !value.Truthy(chosen) {
		return settings{}, nil
	}
	return settings{}, locate(fmt.Errorf("the %s of '%s' must be a hash, got %s", optionsKey, k.root, chosen.TypeName()),
		o.found.Position)
}

// inDefaults searches a module's default_hierarchy, where only its own lookup_options choose the merge.
func (s *search) inDefaults(space *namespace, k key) (Result, error) {
	l := space.layers[moduleLayer]
	if l == nil || len(l.config.defaultHierarchy) == 0 {
		return Result{}, nil
	}
	if l.defaultOptions == nil {
		found, err := s.optionsIn(l, true)
		if err != nil {
			return Result{}, err
		}
		if l.defaultOptions, err = newKeyOptions(found); err != nil {
			return Result{}, err
		}
	}
	options, err := l.defaultOptions.of(k)
	if err != nil {
		return Result{}, err
	}
	how, err := parseStrategy(options.merge)
	if err != nil {
		return Result{}, err
	}
	return s.inHierarchy(l, true, k, how)
}

// convert applies convert_to, which is a type, or an array of a type and further arguments for new.
func (s *search) convert(k key, convertTo, v value.Value) (value.Value, error) {
	convertTo = value.Copy(convertTo) // which compiles may share
	args := []value.Value{convertTo}
	if array, ok := convertTo.(*value.Array); ok && array.Len() > 0 {
		args = slices.Clone(array.Items)
	}
	var err error
	if text, ok := value.Text(args[0]); ok {
		if args[0], err = s.scope.ParseType(text); err != nil {
			return nil, fmt.Errorf("Invalid data type in %s for key '%s' could not parse '%s', error: %s",
				optionsKey, k.text, text, messageOf(err))
		}
	}
	converted, err := s.scope.CallFunction("new", slices.Insert(args, 1, v))
	if err != nil {
		return nil, fmt.Errorf("The convert_to lookup_option for key '%s' raised error: %s", k.text, messageOf(err))
	}
	if _, ok := converted.(*value.Sensitive); ok {
		s.host.AddSecret(converted)
	}
	return converted, nil
}
