package json

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A state is the options for writing, and how deep the writing is. Ruby sees it as a JSON::State.
type state struct {
	dialect                          dialect
	indent, space, spaceBefore       string
	objectNewline, arrayNewline      string
	allowNaN, asciiOnly, escapeSlash bool
	maxNesting, depth, initialBuffer int
}

const settingNames = "indent space space_before object_nl array_nl allow_nan ascii_only max_nesting escape_slash depth " +
	"buffer_initial_length"

// setting returns a pointer to the field for one of settingNames, or nil.
func (s *state) setting(name string) any {
	fields := [...]any{
		&s.indent, &s.space, &s.spaceBefore, &s.objectNewline, &s.arrayNewline, &s.allowNaN, &s.asciiOnly,
		&s.maxNesting, &s.escapeSlash, &s.depth, &s.initialBuffer,
	}
	if i := slices.Index(strings.Fields(settingNames), name); i >= 0 {
		return fields[i]
	}
	return nil
}

func (d dialect) newState() *state {
	return &state{dialect: d, maxNesting: d.nesting(), initialBuffer: 1024}
}

// stateFor returns the state that a function such as pretty_generate starts with.
func (d dialect) stateFor(function string) *state {
	s := d.newState()
	if strings.HasPrefix(function, "pretty") {
		s.indent, s.space, s.objectNewline, s.arrayNewline = "  ", " ", "\n", "\n"
	} else if strings.HasPrefix(function, "fast") {
		s.maxNesting = 0
	}
	return s
}

// CopyData implements [ruby.DataCopier].
func (s *state) CopyData() any {
	copied := *s
	return &copied
}

func (s *state) object(in *ruby.Interpreter) ruby.Value {
	return ruby.NewObject(in.Class(stateClass), s)
}

// with returns the state that options stand for: themselves if they are one, and else s changed by them.
func (s *state) with(in *ruby.Interpreter, options ruby.Value) (*state, error) {
	if given, ok := ruby.DataOf[*state](options); ok {
		return given, nil
	}
	if !value.Truthy(options) {
		return s, nil
	}
	hash, ok, err := ruby.TryConvert[*value.Hash](in, options, "Hash", "to_h")
	if !ok && err == nil {
		err = in.Raise("TypeError", "can't convert %s into Hash", in.ClassOf(options))
	}
	for i := 0; err == nil && i < hash.Len(); i++ {
		if name, ok := hash.Entries()[i].Key.(value.Symbol); ok {
			err = s.set(in, string(name), hash.Entries()[i].Value)
		}
	}
	return s, err
}

func (s *state) set(in *ruby.Interpreter, name string, v ruby.Value) (err error) {
	switch field := s.setting(name).(type) {
	case *string:
		if text, ok := value.Text(v); ok {
			*field = text
		} else if value.Truthy(v) {
			err = in.Raise("TypeError", "wrong argument type %s (expected String)", in.Describe(v))
		}
	case *bool:
		*field = value.Truthy(v)
	case *int:
		*field, err = limit(in, v)
	}
	return err
}

func (s *state) get(name string) ruby.Value {
	switch field := s.setting(name).(type) {
	case *string:
		return value.NewString(*field)
	case *bool:
		return value.Bool(*field)
	case *int:
		return value.Int(*field)
	}
	return nil
}

func stateMethods() []ruby.Method {
	self := func(c ruby.Call) *state { return ruby.Data[*state](c.Self) }
	return []ruby.Method{
		{Name: "initialize configure merge", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			configured, err := self(c).with(c.Interpreter, c.Arg(0))
			*self(c) = *configured
			return c.Self, err
		}},
		{Name: "generate", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return self(c).write(c.Interpreter, c.Args[0], false)
		}},
		{Name: settingNames + " allow_nan? ascii_only? escape_slash?", Run: func(c ruby.Call) (ruby.Value, error) {
			return self(c).get(strings.TrimSuffix(c.Name(), "?")), nil
		}},
		{Name: strings.ReplaceAll(settingNames, " ", "= ") + "=", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Args[0], self(c).set(c.Interpreter, strings.TrimSuffix(c.Name(), "="), c.Args[0])
		}},
		{Name: "[]", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			name, err := c.ToName(c.Args[0])
			return self(c).get(name), err
		}},
		{Name: "to_h to_hash", Run: func(c ruby.Call) (ruby.Value, error) {
			hash := value.NewHash(0)
			for name := range strings.FieldsSeq(settingNames) {
				hash.Set(value.Symbol(name), self(c).get(name))
			}
			return hash, nil
		}},
	}
}
