package heat

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/interpreter/function"
)

// An output is resolved when it is first asked for.
type output struct {
	position catalog.Position
	// definition is nil if the output's condition is false.
	definition *function.Snippet
	value      value.Value
	resolved   bool
}

func (s *stack) outputName(name string) string {
	if s.parent == nil {
		return "Output '" + name + "'"
	}
	return "Output '" + name + "' of '" + s.parent.ID + "'"
}

func (s *stack) parseOutputs() error {
	s.outputs = make(map[string]*output, len(s.template.outputs))
	for _, entry := range s.template.outputs {
		o := &output{position: entry.Position}
		if err := s.parseOutput(o, entry.Value); err != nil {
			return function.Within(err, entry.Position, s.outputName(entry.Key))
		}
		s.outputs[entry.Key] = o
	}
	return nil
}

func (s *stack) parseOutput(o *output, written *function.Snippet) (err error) {
	if s.parent != nil { // Heat lets the root's outputs have any keys
		if err := checkKeys(written, "it", s.template.version, outputKeys); err != nil {
			return err
		}
	}
	if s.template.version >= hot.Newton {
		if holds, err := s.Decide(written.Get("condition")); !holds || err != nil {
			return err
		}
	}
	if o.definition, err = s.outside.Parse(written.Get("value")); err != nil {
		return err
	}
	return function.Validate(o.definition)
}

// output returns the value of one that the stack has.
func (s *stack) output(name string) (_ value.Value, err error) {
	o := s.outputs[name]
	if !o.resolved {
		if o.value, err = s.resolve(o.definition); err != nil {
			return nil, function.Within(err, o.position, s.outputName(name))
		}
		o.resolved = true
	}
	return o.value, nil
}

func (s *stack) allOutputs() (*value.Hash, error) {
	all := value.NewHash(len(s.outputs))
	for _, entry := range s.template.outputs {
		if entry.Key == "show" && s.parent != nil {
			continue
		}
		v, err := s.output(entry.Key)
		if err != nil {
			return nil, err
		}
		all.SetString(entry.Key, v)
	}
	return all, nil
}
