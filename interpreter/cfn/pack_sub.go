package cfn

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/subtext"
	"github.com/purser-iac/purser/interpreter/function"
)

// A substitution is one Fn::Sub being packaged.
type substitution struct {
	in   *instance
	call pair
	// variables are those of its map, which shadow all else.
	variables table
	pieces    []piece
}

// A piece is text for the new string, or a variable whose value must join the map.
type piece struct {
	text  string
	joins *snippet
}

func (in *instance) rewriteSub(s *snippet) (*snippet, error) {
	packaged, err := withArguments(s, in.rewriteVariables)
	if err != nil {
		return nil, err
	}
	sub := substitution{in: in, call: packaged.Entries[0]}
	at, template := sub.call.Position, sub.call.Value
	var variables *snippet
	if len(template.Items) == 2 {
		if template, variables = template.Items[0], template.Items[1]; isMap(variables) {
			sub.variables.pairs = variables.Entries[:len(variables.Entries):len(variables.Entries)]
		}
	}
	text, ok := textOf(template)
	if !ok {
		if name, _ := callOf(template); name == "Fn::Sub" && variables == nil { // a constant, say, that is one already
			return template, nil
		}
		return packaged, nil
	}
	if err := sub.add(text); err != nil {
		return nil, err
	}
	written := len(sub.variables.pairs)
	text = sub.finish()
	if len(sub.variables.pairs) > written {
		if variables != nil && !isMap(variables) {
			return nil, failing(sub.call, "%s must join the map, which is %s", sub.variables.pairs[written].Key, describe(variables))
		}
		variables = newMap(at, sub.variables.pairs...)
	}
	switch {
	case variables != nil:
		return newCall("Fn::Sub", newList(at, newText(text, at), variables), at), nil
	case strings.Contains(text, "${") || strings.Contains(text, "&{"):
		return newCall("Fn::Sub", newText(text, at), at), nil
	}
	return newText(text, at), nil
}

// add takes a string that is written in the instance's scope.
func (s *substitution) add(text string) error {
	for part := range subtext.Parts(text) {
		var replacement *snippet
		var err error
		constant, isConstant := constantName(part.Variable)
		switch owner, attribute, dotted := cutAttribute(part.Variable); {
		case part.Variable == "" || s.variables.get(part.Variable) != nil:
		case isConstant:
			if err := s.addConstant(part.Variable, constant); err != nil {
				return err
			}
			continue
		case dotted:
			replacement, err = s.in.getAtt(owner, newText(attribute, s.call.Position), s.call.Position)
		default:
			replacement, err = s.in.ref(part.Variable, true, s.call.Position)
		}
		if replacement == nil {
			s.pieces = append(s.pieces, piece{text: part.Written})
		} else if err == nil {
			err = s.addValue(part.Variable, replacement)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addConstant takes a constant that is a string as if it stood in the Fn::Sub.
func (s *substitution) addConstant(variable, name string) error {
	_, err := s.in.constant(name, s.call.Position, func(pasted *snippet) (*snippet, error) {
		if text, ok := pasted.Text(); ok {
			return nil, s.add(text)
		}
		packaged, err := s.in.rewrite(pasted)
		if err != nil {
			return nil, err
		}
		return nil, s.addValue(variable, packaged)
	})
	return err
}

// addValue takes the packaged value of a variable.
func (s *substitution) addValue(variable string, packaged *snippet) error {
	text, fits := spellInSub(packaged)
	if !fits && !isCall(packaged) {
		return failing(s.call, "${%s} is %s, which has no text", variable, describe(packaged))
	}
	for part := range subtext.Parts(text) {
		if s.variables.get(part.Variable) != nil && part.Variable != "" { // the map would capture it
			if fits = false; packaged.Kind == function.Scalar {
				packaged = newCall("Fn::Sub", packaged, s.call.Position)
			}
		}
	}
	if fits {
		s.pieces = append(s.pieces, piece{text: text})
	} else {
		s.pieces = append(s.pieces, piece{text: variable, joins: packaged})
	}
	return nil
}

// spellInSub returns what stands for a value inside the string, if anything can.
func spellInSub(packaged *snippet) (string, bool) {
	switch name, argument := callOf(packaged); name {
	case "":
		return textOf(packaged)
	case "Fn::Sub":
		return argument.Text()
	case "Ref":
		if target, ok := argument.Text(); ok {
			return "${" + target + "}", true
		}
	case "Fn::GetAtt":
		if len(argument.Items) == 2 {
			resource, isNamed := textOf(argument.Items[0])
			if attribute, ok := textOf(argument.Items[1]); ok && isNamed {
				return "${" + resource + "." + attribute + "}", true
			}
		}
	}
	return "", false
}

// finish returns the new string, having named the values that join the map.
func (s *substitution) finish() string {
	var out strings.Builder
	var free map[string]bool
	for _, p := range s.pieces {
		if p.joins == nil {
			out.WriteString(p.text)
			continue
		}
		if free == nil {
			free = s.freeVariables()
		}
		out.WriteString("${" + s.join(p, free, s.call.Position) + "}")
	}
	return out.String()
}

func (s *substitution) freeVariables() map[string]bool {
	free := map[string]bool{"": true}
	for _, p := range s.pieces {
		for part := range subtext.Parts(p.text) {
			free[part.Variable] = free[part.Variable] || s.variables.get(part.Variable) == nil
		}
	}
	return free
}

func (s *substitution) join(p piece, free map[string]bool, at catalog.Position) string {
	for name := lettersAndDigits(p.text); ; name += "_" {
		if free[name] {
			continue
		}
		if taken := s.variables.add(pair{Key: name, Position: at, Value: p.joins}); taken == nil || identical(taken.Value, p.joins) {
			return name
		}
	}
}
