package puppet

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// eval evaluates an expression. An error has a place by the time that it leaves.
func (f *frame) eval(e syntax.Expr) (value.Value, error) {
	if t := f.c.trail; t != nil && t.wants() {
		return t.record(f, e)
	}
	switch e := e.(type) {
	case *syntax.Literal:
		return e.Value, nil
	case *syntax.Variable:
		return f.variable(e)
	case *syntax.Interpolation:
		return f.interpolation(e)
	case *syntax.Heredoc:
		return f.heredoc(e)
	case *syntax.Array:
		return f.array(e)
	case *syntax.Hash:
		return f.hash(e)
	case *syntax.TypeName:
		return f.typeName(e)
	case *syntax.Access:
		return f.access(e)
	case *syntax.Paren:
		return f.eval(e.Inner)
	case *syntax.Unary:
		return f.unary(e)
	case *syntax.Binary:
		return f.binary(e)
	case *syntax.Assignment:
		return f.assignment(e)
	case *syntax.Block:
		return f.block(e)
	case *syntax.If:
		return f.conditional(e)
	case *syntax.Case:
		return f.caseStatement(e)
	case *syntax.Selector:
		return f.selector(e)
	case *syntax.Call:
		return f.call(e)
	case *syntax.Resource:
		return f.declaration(e)
	case *syntax.Defaults:
		return f.defaults(e)
	case *syntax.Override:
		return f.override(e)
	case *syntax.Collector:
		return f.collector(e)
	case *syntax.Relationship:
		return f.relationship(e)
	case *syntax.RenderText:
		f.c.output.text.WriteString(e.Text)
		return nil, nil
	case *syntax.Render:
		return nil, f.render(e)
	case *syntax.Class, *syntax.Node, *syntax.Function, *syntax.TypeAlias, *syntax.TypeMapping:
		return nil, nil // known since the file was loaded
	}
	return nil, errorAt(e.Pos(), "purser cannot evaluate this kind of expression (%T)", e)
}

func (f *frame) block(e *syntax.Block) (result value.Value, err error) {
	if e == nil {
		return nil, nil
	}
	outer := f.c.statement
	for _, statement := range e.Statements {
		f.c.statement = statement
		if result, err = f.eval(statement); err != nil {
			return nil, err
		}
	}
	f.c.statement = outer
	return result, nil
}

// list evaluates the items of an array or the arguments of a call, spreading splats.
func (f *frame) list(items []syntax.Expr) ([]value.Value, error) {
	values := f.c.slabs.values.Make(len(items))
	for _, item := range items {
		v, err := f.eval(item)
		if err != nil {
			return nil, err
		}
		if isSplat(item) {
			values = append(values, v.(*value.Array).Items...)
			boundIfLong(values)
		} else {
			values = append(values, v)
		}
	}
	return values, nil
}

func isSplat(e syntax.Expr) bool {
	unary, ok := syntax.Unparen(e).(*syntax.Unary)
	return ok && unary.Op == syntax.OpSplat
}

func (f *frame) array(e *syntax.Array) (value.Value, error) {
	items, err := f.list(e.Items)
	if err != nil {
		return nil, err
	}
	return f.c.slabs.newArray(items), nil
}

func (f *frame) hash(e *syntax.Hash) (value.Value, error) {
	hash := value.NewHash(len(e.Entries))
	for i := range e.Entries {
		key, err := f.eval(e.Entries[i].Key)
		if err != nil {
			return nil, err
		}
		v, err := f.eval(e.Entries[i].Value)
		if err != nil {
			return nil, err
		}
		if text, ok := key.(*value.String); ok && !text.Frozen() { // Ruby could change the key in place
			key = value.Freeze(text.Clone())
		}
		hash.Set(key, v)
	}
	return hash, nil
}

func (f *frame) interpolation(e *syntax.Interpolation) (value.Value, error) {
	var room [8]string
	parts, binary, length := room[:0], false, 0
	for _, part := range e.Parts {
		v, err := f.eval(part)
		if err != nil {
			return nil, err
		}
		if text, ok := v.(*value.String); ok {
			parts, binary = append(parts, text.String()), binary || holdsBytes(text)
		} else {
			parts = append(parts, types.Interpolate(v))
		}
		length += len(parts[len(parts)-1])
	}
	if err := checkLength(length); err != nil {
		return nil, placed(err, e.Pos())
	}
	result := f.c.slabs.newString(f.c.slabs.texts.Join(parts...))
	result.SetBinary(binary)
	return result, nil
}

// holdsBytes reports whether a string makes what it is joined to binary: plain ASCII fits any encoding.
func holdsBytes(s *value.String) bool {
	return s.Binary() && strings.ContainsFunc(s.String(), func(c rune) bool { return c >= 0x80 })
}
