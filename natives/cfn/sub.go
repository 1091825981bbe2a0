package cfn

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/subtext"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
)

func subShape(argument *function.Snippet) error {
	if argument.Kind != function.List {
		return one(scalar, "STRING or [STRING, MAP]")(argument)
	}
	return subArguments().shape(argument)
}

func subArguments() signature {
	return signature{"STRING or [STRING, MAP]", []kind{scalar, dictionary}}
}

// cutSub returns the string and the map, which may be nil.
func cutSub(argument *function.Snippet) (text, variables *function.Snippet) {
	if argument.Kind == function.List {
		return argument.Items[0], argument.Items[1]
	}
	return argument, nil
}

func checkSub(c Context, argument *function.Snippet) error { return checking(subRefers)(c, argument) }

func subRefers(_ Context, argument *function.Snippet) []function.Dependency {
	written, variables := cutSub(argument)
	text, _ := known(written)
	own := &value.Hash{}
	if variables != nil && variables.Kind == function.Call {
		resolved, _ := function.Resolve(variables)
		if own, _ = resolved.(*value.Hash); own == nil {
			return nil
		}
	} else if variables != nil {
		for _, entry := range variables.Entries {
			own.SetString(entry.Key, nil)
		}
	}
	var found []function.Dependency
	for part := range subtext.Parts(text) {
		if _, shadowed := own.GetString(part.Variable); part.Variable != "" && !shadowed {
			resource, attribute, _ := strings.Cut(part.Variable, ".")
			found = append(found, function.Dependency{Resource: resource, Attribute: attribute})
		}
	}
	return found
}

func evaluateSub(c Context, argument *function.Snippet) (value.Value, error) {
	written, variables := cutSub(argument)
	template, err := function.Resolve(written)
	if err != nil {
		return nil, err
	}
	own, err := resolveVariables(variables)
	if err != nil {
		return nil, err
	}
	if _, err := subArguments().values(value.NewArray(template, own)); err != nil {
		return nil, err
	}
	text, isKnown := Text(template)
	s := substitution{context: c, secret: function.Secret(template)}
	if s.own, _ = own.(*value.Hash); !isKnown || s.own == nil {
		if variables != nil {
			template = value.NewArray(template, own)
		}
		return &value.Unknown{Function: "Fn::Sub", Argument: template}, nil
	}
	if err := s.lookUp(text); err != nil {
		return nil, err
	}
	if s.unknown {
		return s.residual(), nil
	}
	return s.folded(), nil
}

// resolveVariables keeps an entry that is AWS::NoValue, since its variable must not be sought outside the map.
func resolveVariables(variables *function.Snippet) (value.Value, error) {
	switch {
	case variables == nil:
		return &value.Hash{}, nil
	case variables.Kind != function.Map:
		return function.Resolve(variables)
	}
	own := value.NewHash(len(variables.Entries))
	for _, entry := range variables.Entries {
		v, err := function.Resolve(entry.Value)
		if err != nil {
			return nil, err
		}
		own.SetString(entry.Key, v)
	}
	return own, nil
}

// A substitution is one Fn::Sub whose string is known.
type substitution struct {
	context Context
	own     *value.Hash
	pieces  []piece
	// secret is about the string itself, and unknown about any of its variables.
	secret, unknown bool
}

// A piece is a part of the string with the text that it stands for.
type piece struct {
	subtext.Part
	text            string
	secret, unknown bool
}

func (s *substitution) lookUp(text string) error {
	size := 0
	for part := range subtext.Parts(text) {
		next := piece{Part: part, text: part.Literal()}
		if part.Variable != "" {
			switch v, isKnown := s.variable(part.Variable); {
			case !isKnown:
				next.unknown, s.unknown = true, true
			case v == (function.Absent{}):
				next.text = ""
			case kindOf(v) != scalar:
				return fmt.Errorf("${%s} is %s, which has no text", part.Variable, kindOf(v))
			default:
				next.text, _ = Text(v)
				next.secret = function.Secret(v)
			}
		}
		s.pieces, size = append(s.pieces, next), size+len(next.text)
	}
	return valuesize.Check(size)
}

func (s *substitution) variable(name string) (v value.Value, known bool) {
	if v, found := s.own.GetString(name); found {
		return v, kindOf(v) != call
	}
	if resource, attribute, dotted := strings.Cut(name, "."); dotted {
		return s.context.Attribute(resource, attribute)
	}
	return s.context.Ref(name)
}

func (s *substitution) folded() value.Value {
	var out strings.Builder
	for _, p := range s.pieces {
		out.WriteString(p.text)
		s.secret = s.secret || p.secret
	}
	return s.result(out.String())
}

func (s *substitution) result(text string) value.Value {
	if !s.secret {
		return value.NewString(text)
	}
	secret := &value.Sensitive{Value: value.NewString(text)}
	s.context.AddSecret(secret)
	return secret
}

// residual writes in what is known and no secret.
func (s *substitution) residual() value.Value {
	var out, literal strings.Builder // literal is escaped as a whole, since two pieces may make a "${" between them
	left := map[string]bool{}
	for _, p := range s.pieces {
		if !p.unknown && !p.secret {
			literal.WriteString(p.text)
			continue
		}
		out.WriteString(subtext.Escape(literal.String()))
		out.WriteString(p.Written)
		literal.Reset()
		left[p.Variable] = true
	}
	argument := s.result(out.String() + subtext.Escape(literal.String()))
	used := s.own.Clone()
	used.DeleteFunc(func(entry value.Entry) bool {
		name, _ := Text(entry.Key)
		return !left[name]
	})
	if used.Len() > 0 {
		argument = value.NewArray(argument, used)
	}
	return &value.Unknown{Function: "Fn::Sub", Argument: argument}
}
