package puppet

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/scope"
)

func (f *frame) assignment(e *syntax.Assignment) (value.Value, error) {
	v, err := f.eval(e.Value)
	if err != nil {
		return nil, err
	}
	return v, placed(f.assign(e.Target, v), e.Pos())
}

func (f *frame) assign(target syntax.Expr, v value.Value) error {
	targets, several := target.(*syntax.Array)
	if !several {
		variable := target.(*syntax.Variable)
		return f.setVariable(variable.Name, &variable.Hint, v)
	}
	values, err := f.spread(targets.Items, v)
	if err != nil {
		return err
	}
	for i, target := range targets.Items {
		if err := f.assign(target, values[i]); err != nil {
			return err
		}
	}
	return nil
}

// spread returns a value for each target: by name from a hash or a class, and else by place.
func (f *frame) spread(targets []syntax.Expr, v value.Value) ([]value.Value, error) {
	var byName func(name string) (value.Value, error)
	values := []value.Value{v}
	switch v := v.(type) {
	case *value.Array:
		values = v.Items
	case *value.Hash:
		byName = func(name string) (value.Value, error) {
			if found, ok := v.GetString(name); ok {
				return found, nil
			}
			return nil, errorAt(nil, "No value for required key '%s' in assignment to variables from a hash", name)
		}
	case *types.Class:
		if !f.Declared("Class", v.Name) {
			return nil, errorAt(nil, "Resource not found: Class['%s']", v.Name)
		}
		byName = func(name string) (value.Value, error) {
			if found, ok := f.c.classVariable(plainName(v.Name), name, nil); ok {
				return found, nil
			}
			return nil, errorAt(nil, "No value for required variable '$%s::%s' in assignment to variables from a class", v.Name, name)
		}
	}
	if byName == nil {
		if len(values) != len(targets) {
			return nil, errorAt(nil, "Mismatched number of assignable entries and values: expected %d, got %d", len(targets), len(values))
		}
		return values, nil
	}
	values = make([]value.Value, len(targets))
	for i, target := range targets {
		variable, ok := target.(*syntax.Variable)
		if !ok {
			return nil, errorAt(nil, "No value for a nested list of variables: a hash or a class gives values by key")
		}
		var err error
		if values[i], err = byName(variable.Name); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (f *frame) setVariable(name string, hint *scope.Hint, v value.Value) error {
	if isReserved(name) {
		return reservedVariable(name, nil)
	}
	if !f.DefineHinted(name, hint, v) {
		return errorAt(nil, "Cannot reassign variable '$%s'", name).WithCode("reassignment")
	}
	return nil
}

// isReserved reports whether only Puppet may set a variable. Not even a parameter can hide it.
func isReserved(name string) bool {
	return name == "facts" || name == "trusted" || name == "server_facts"
}

func reservedVariable(name string, at *catalog.Position) error {
	return errorAt(at, "Attempt to assign to a reserved variable name: '$%s'", name).WithCode("reassignment")
}

// firstReserved returns nil if no parameter has such a name.
func firstReserved(params []syntax.Param) *syntax.Param {
	for i := range params {
		if isReserved(params[i].Name) {
			return &params[i]
		}
	}
	return nil
}
