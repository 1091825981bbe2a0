package ruby

import "github.com/purser-iac/purser/catalog/value"

// A keptLoadPath is $LOAD_PATH. Many a file adds to it as it loads, so unlike other arrays it may change, as a whole.
// Its strings are kept, but each compile has an array of its own, which no kept work holds.
type keptLoadPath struct {
	slot  slot
	first *value.Array // nil until code has asked for it
	array *value.Array // nil until this compile's code has
}

func (p *keptLoadPath) current() *value.Array {
	if p.array == nil {
		p.array = p.first.Clone()
	}
	return p.array
}

func (p *keptLoadPath) is(v Value) bool { return p.array != nil && v == Value(p.array) }

func (k *keeper) readLoadPath(global Global) (Value, error) {
	if k.loadPath.first == nil {
		v, err := global.Make(k.in)
		array, isArray := v.(*value.Array)
		folders := k.newCensus()
		if folders.add(v); err != nil || !isArray || !k.keep(folders, "") {
			k.in.Unrepeatable()
			return v, err
		}
		k.loadPath.first = array
	}
	k.note(&k.loadPath.slot)
	return k.loadPath.current(), nil
}

// changeLoadPath comes before the change, so its outcome is read when the work ends.
func (k *keeper) changeLoadPath() {
	c, p := &change{}, &k.loadPath
	c.settle = func() {
		after := p.array.Clone()
		c.value, c.redo = after, func() { p.current().Items = after.Clone().Items }
	}
	k.change(&p.slot, c)
}
