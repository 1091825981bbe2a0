package types

import "github.com/purser-iac/purser/catalog/value"

// The methods here let [value.Bound] see what a type or a rich value holds. A type that has a name counts as one.

func (t *Wrapper) Parts() []value.Value      { return list(t.Inner) }
func (t *VariantType) Parts() []value.Value  { return values(t.Types) }
func (t *ArrayType) Parts() []value.Value    { return list(t.Element) }
func (t *HashType) Parts() []value.Value     { return list(t.Key, t.Value) }
func (t *TupleType) Parts() []value.Value    { return values(t.Types) }
func (t *CallableType) Parts() []value.Value { return list(t.params(), t.Block, t.Return) }
func (t *InitType) Parts() []value.Value     { return append(list(t.Target), t.Args...) }
func (o *Object) Parts() []value.Value       { return list(o.values) }
func (it *Iterator) Parts() []value.Value    { return list(it.source) }

func (t *StructType) Parts() []value.Value {
	return mapped(t.Fields, func(f Field) value.Value { return f.Type })
}
